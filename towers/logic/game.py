"""The game of logic towers, and a player's progress through their kinds."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import count
from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.urls import reverse, reverse_lazy
from django.utils import dateformat
from django.utils.functional import lazy
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from core import clock
from core.accounts.visitor import SiteRequest, Visitor
from core.daily.game import DailyGame
from core.hints import Hint
from core.picture import Stage
from core.play.game import PageState, number_in
from core.play.run import Run
from core.text import duration, shorten
from towers.deal import TowerDeal
from towers.game import TowerGame, day_to_deal
from towers.logic.models import LogicResult
from towers.rules.generators import KINDS, Kind, daily_kind, grow_daily_logic, grow_logic
from towers.rules.hints import reasoned_hint
from towers.rules.wiring import WIRINGS, wiring_label
from towers.scene.cover import covered_stage, padlock
from towers.scene.looks import look_for


class LogicTowers(TowerGame[TowerDeal], DailyGame[TowerDeal]):
    slug = "logic"
    title = gettext_lazy("Logic Towers")
    noun = gettext_lazy("Daily logic tower")
    namespace = "logic"
    prefix = "/logic"
    home = reverse_lazy("logic:index")
    archive = reverse_lazy("logic:archive")
    template = "logic/play.html"
    results = LogicResult
    holes = (*TowerGame.holes, "seconds", "time")

    def deal(self, name: str, request: SiteRequest) -> TowerDeal:
        if name.startswith("daily-"):
            return self.daily(day_to_deal(name.removeprefix("daily-"), request))
        kind, _dash, seed = name.rpartition("-")
        if kind not in KINDS:
            reason = _(
                "There is no logic tower called “%(name)s”. A name is a kind and a number, as in plus-2-123. "
                "The kinds are %(kinds)s."
            )
            raise Http404(reason % {"name": shorten(name), "kinds": ", ".join(KINDS)})
        return _practice_deal(KINDS[kind], number_in(seed))

    def daily(self, day: date) -> TowerDeal:
        return _daily_deal(day, clock.today())

    def context(self, state: PageState[TowerDeal]) -> dict[str, Any]:
        seconds = state.run.seconds
        return super().context(state) | {"seconds": seconds, "time": duration(seconds)}

    def covered(self, deal: TowerDeal) -> Stage:
        return covered_stage(padlock, deal.look)

    def cover_facts(self, deal: TowerDeal) -> dict[str, object]:
        wiring = capfirst(wiring_label(deal.puzzle.plan.wiring))
        return {_("Wiring"): wiring, pgettext("of a logic tower", "Grade"): deal.grade}

    def give_hint(self, deal: TowerDeal, run: Run) -> Run:
        hint = reasoned_hint(deal.puzzle, run.position, run.marks)
        new_mark = 1 << hint.cell if hint.leave else 0
        return run._replace(hint=hint.cell, marks=run.marks | new_mark)

    def explain_hint(self, deal: TowerDeal, run: Run) -> Hint:
        is_needed = (deal.puzzle.shortest.nearest() >> run.hint) & 1
        # A hint to leave was reasoned out before it made its own mark.
        marks = run.marks if is_needed else run.marks & ~(1 << run.hint)
        return reasoned_hint(deal.puzzle, run.position, marks)


LOGIC = LogicTowers()


@lru_cache(maxsize=32)
def _practice_deal(kind: Kind, seed: int) -> TowerDeal:
    def path_of(number: int) -> str:
        return reverse("logic:puzzle", args=[f"{kind.name}-{number}"])

    def subtitle() -> str:
        facts = {"wiring": capfirst(kind.wiring_label), "grade": kind.grade, "number": seed}
        return _("%(wiring)s, grade %(grade)s, No. %(number)s") % facts

    name = f"{kind.name}-{seed}"
    return TowerDeal(
        puzzle=grow_logic(kind, name),
        name=name,
        path=path_of(seed),
        title=gettext_lazy("Logic tower"),
        subtitle=lazy(subtitle, str)(),
        series=kind.name,
        previous=path_of(seed - 1) if seed > 1 else "",
        next=path_of((seed + 1) % 10**18),  # a name's number has at most 18 digits
        look=look_for(name),
        takes_marks=True,
    )


@lru_cache(maxsize=48)
def _daily_deal(day: date, today: date) -> TowerDeal:
    """`today` is in the key because a deal's links and series depend on it."""

    def subtitle() -> str:
        facts = {"date": dateformat.format(day, _("j M Y")), "grade": daily_kind(day).grade}
        return _("%(date)s, grade %(grade)s") % facts

    fields: dict[str, Any] = LOGIC.daily_fields(day) | {"subtitle": lazy(subtitle, str)()}
    look = look_for(f"logic-{fields['name']}")
    return TowerDeal(puzzle=grow_daily_logic(day), title=LOGIC.noun, look=look, takes_marks=True, **fields)


@dataclass(frozen=True)
class KindProgress:
    kind: Kind
    solved: list[LogicResult]  # the latest first

    @property
    def recent_seconds(self) -> list[int]:
        return [result.history[-1].seconds for result in self.solved[:3] if result.finishes]

    @property
    def next_name(self) -> str:
        """The name of the first tower of this kind that is not yet solved."""
        solved = {result.puzzle for result in self.solved}
        return next(name for seed in count(1) if (name := f"{self.kind.name}-{seed}") not in solved)

    @property
    def reach(self) -> list[bool]:
        return WIRINGS[self.kind.wiring].example(5)


def solved_results(visitor: Visitor) -> QuerySet[LogicResult]:
    """The visitor's solved logic towers, without the dailies."""
    return LogicResult.objects.filter(player=visitor.player_id, series__in=KINDS, stars__gt=0)


def kind_progress(visitor: Visitor) -> dict[str, KindProgress]:
    """Each kind under its name, beginning with the one that was solved last."""
    latest_first = solved_results(visitor).only("puzzle", "series", "finishes").order_by("-finished")
    solved = defaultdict(list)
    for result in latest_first if visitor.has_cookie else ():
        solved[result.series].append(result)
    return {name: KindProgress(KINDS[name], solved[name]) for name in [*solved, *KINDS]}
