"""The Game subclass for logic towers."""

from datetime import date
from functools import lru_cache
from typing import Any

from django.http import Http404
from django.urls import reverse, reverse_lazy

from core import clock
from core.accounts.visitor import SiteRequest
from core.hints import Hint
from core.picture import Stage
from core.play.game import Turn, number_in
from core.play.run import Run
from core.text import duration, shorten
from towers.base_game import DailyTowerGame, day_to_deal
from towers.deal import TowerDeal
from towers.logic.models import LogicResult
from towers.rules.generators import KINDS, Kind, daily_kind, grow_daily_logic, grow_logic
from towers.rules.tower import reasoned_hint
from towers.scene.covers import PADLOCK, covered_stage
from towers.scene.looks import look_for


class LogicTowers(DailyTowerGame):
    slug = "logic"
    title = "Logic Towers"
    noun = "Daily logic tower"
    namespace = "logic"
    prefix = "/logic"
    home = reverse_lazy("logic:index")
    archive = reverse_lazy("logic:archive")
    template = "logic/play.html"
    results = LogicResult
    holes = (*DailyTowerGame.holes, "seconds", "time")

    def deal(self, name: str, request: SiteRequest) -> TowerDeal:
        if name.startswith("daily-"):
            return self.daily(day_to_deal(name.removeprefix("daily-"), request))
        kind, _, seed = name.rpartition("-")
        if kind not in KINDS:
            raise Http404(
                f"There is no logic tower called “{shorten(name)}”. A name is a kind and a number, as in plus-2-123. "
                f"The kinds are {', '.join(KINDS)}."
            )
        return _practice_deal(KINDS[kind], number_in(seed))

    def daily(self, day: date) -> TowerDeal:
        return _daily_deal(day, clock.today())

    def context(self, turn: Turn[TowerDeal]) -> dict[str, Any]:
        seconds = turn.run.seconds
        return super().context(turn) | {"seconds": seconds, "time": duration(seconds)}

    def covered(self, deal: TowerDeal) -> Stage:
        return covered_stage(PADLOCK, deal.look)

    def cover_facts(self, deal: TowerDeal) -> dict[str, object]:
        return {"Wiring": deal.puzzle.plan.wiring.capitalize(), "Grade": deal.grade}

    def give_hint(self, deal: TowerDeal, run: Run) -> Run:
        hint = reasoned_hint(deal.puzzle, run.at, run.marks)
        new_mark = 1 << hint.cell if hint.leave else 0
        return run._replace(hint=hint.cell, marks=run.marks | new_mark)

    def explain_hint(self, deal: TowerDeal, run: Run) -> Hint:
        is_needed = (deal.puzzle.shortest.nearest() >> run.hint) & 1
        # A hint to leave was reasoned out before it made its own mark.
        marks = run.marks if is_needed else run.marks & ~(1 << run.hint)
        return reasoned_hint(deal.puzzle, run.at, marks)


LOGIC = LogicTowers()


@lru_cache(maxsize=32)
def _practice_deal(kind: Kind, seed: int) -> TowerDeal:
    def path_of(number: int) -> str:
        return reverse("logic:puzzle", args=[f"{kind.name}-{number}"])

    name = f"{kind.name}-{seed}"
    return TowerDeal(
        puzzle=grow_logic(kind, name),
        name=name,
        path=path_of(seed),
        title="Logic tower",
        subtitle=f"{kind.wiring.capitalize()}, grade {kind.grade}, No. {seed}",
        series=kind.name,
        previous=path_of(seed - 1) if seed > 1 else "",
        next=path_of((seed + 1) % 10**18),  # a name's number has at most 18 digits
        look=look_for(name),
        takes_marks=True,
    )


@lru_cache(maxsize=48)
def _daily_deal(day: date, today: date) -> TowerDeal:
    """`today` is in the key because a deal's links and series depend on it."""
    fields = LOGIC.daily_fields(day)
    fields["subtitle"] = f"{day.day} {day:%b %Y}, grade {daily_kind(day).grade}"
    look = look_for(f"logic-{fields['name']}")
    return TowerDeal(puzzle=grow_daily_logic(day), title=LOGIC.noun, look=look, takes_marks=True, **fields)
