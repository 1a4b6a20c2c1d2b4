"""The Game subclass for towers."""

from datetime import date
from functools import lru_cache
from typing import Any

from django.http import Http404
from django.urls import reverse, reverse_lazy

from core import clock, gf2
from core.accounts.visitor import SiteRequest
from core.guards.exceptions import RefusedError
from core.picture import Stage
from core.play.game import Turn, number_in
from core.text import shorten
from towers.base_game import DailyTowerGame, day_to_deal
from towers.catalog import catalog
from towers.deal import TowerDeal
from towers.finale import finale_after
from towers.lessons import lesson_for
from towers.models import TowerResult
from towers.rules.formats import decode, own_name
from towers.rules.generators import grow_daily, grow_daily_logic, grow_random
from towers.rules.plan import Plan, PlanError
from towers.rules.symmetry import gives_away
from towers.rules.tower import Tower
from towers.scene.covers import QUESTION_MARK, covered_stage
from towers.scene.looks import look_for
from towers.solving import solve_with_limits
from towers.stored_plans import tower_from_text


class Towers(DailyTowerGame):
    slug = "towers"
    title = "Towers"
    noun = "Daily tower"
    namespace = "towers"
    prefix = "/tower"
    home = reverse_lazy("towers:index")
    archive = reverse_lazy("towers:archive")
    template = "towers/play.html"
    results = TowerResult
    campaigns = True
    script_is_optional = True

    def deal(self, name: str, request: SiteRequest) -> TowerDeal:
        kind, _, rest = name.partition("-")
        if kind == "random":
            return _random_deal(number_in(rest))
        if kind == "own":
            return self._deal_from_code(rest, request)
        if kind == "daily":
            return self.daily(day_to_deal(rest, request))
        deal = catalog().deals.get(name)
        if deal is None or not (deal.recorded or request.visitor.is_staff):
            raise Http404(f"There is no tower called “{shorten(name)}”.")
        return deal

    def daily(self, day: date) -> TowerDeal:
        return _daily_deal(day, catalog().schedule.get(day), clock.today())

    def check_not_todays(self, plan: Plan) -> None:
        today = clock.today()
        for noun, daily in (("daily tower", self.daily(today).puzzle), ("daily logic tower", grow_daily_logic(today))):
            if gives_away(plan, daily):
                reason = f"That is today’s {noun}. It can be solved here in {clock.until_tomorrow()}."
                raise RefusedError(403, "Not until tomorrow", reason)

    def covered(self, deal: TowerDeal) -> Stage:
        return covered_stage(QUESTION_MARK, look_for(deal.name))  # a curated look could tell which tower was copied

    def context(self, turn: Turn[TowerDeal]) -> dict[str, Any]:
        context = super().context(turn) | {"needed_lesson": lesson_for(turn.deal)}
        if turn.won and turn.moved:
            context["finale"] = finale_after(turn.deal, turn.visitor)
        return context

    def _deal_from_code(self, code: str, request: SiteRequest) -> TowerDeal:
        try:
            plan = _decoded(code)
            self.check_not_todays(plan)
            return _own_deal(plan, solve_with_limits(request, plan))
        except (PlanError, gf2.TooCostlyError) as error:
            raise Http404(f"That tower cannot be played: {error}.") from None


TOWERS = Towers()


@lru_cache(maxsize=48)
def _random_deal(number: int) -> TowerDeal:
    name = f"random-{number}"
    return TowerDeal(
        puzzle=grow_random(number),
        name=name,
        path=reverse("towers:puzzle", args=[name]),
        title="Random tower",
        subtitle=f"No. {number}",
        series="random",
        previous=reverse("towers:puzzle", args=[f"random-{number - 1}"]) if number else "",
        next=reverse("towers:random"),
        look=look_for(name),
    )


@lru_cache(maxsize=48)
def _daily_deal(day: date, curated: tuple[str, str, str] | None, today: date) -> TowerDeal:
    """`today` is in the key because a deal's links and series depend on it."""
    fields = TOWERS.daily_fields(day)
    if curated:
        title, look, plan = curated
        return TowerDeal(puzzle=tower_from_text(plan), title=title, look=look, **fields)
    return TowerDeal(puzzle=grow_daily(day), title=TOWERS.noun, look=look_for(fields["name"]), **fields)


@lru_cache(maxsize=64)
def _decoded(code: str) -> Plan:
    plan = decode(code)
    plan.check_size()
    return plan


@lru_cache(maxsize=32)
def _own_deal(plan: Plan, shortest: gf2.Shortest | None) -> TowerDeal:
    name = own_name(plan)
    return TowerDeal(
        puzzle=Tower.solved(plan, shortest),
        name=name,
        path=reverse("towers:puzzle", args=[name]),
        title="Workshop tower",
        subtitle="No stars or ranks",
        look=look_for(name),
    )
