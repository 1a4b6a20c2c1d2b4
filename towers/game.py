"""The game of Towers, and what it shares with the other games that are played on a tower."""

from datetime import date
from functools import lru_cache
from typing import Any, TypeVar

from django.http import Http404
from django.urls import reverse, reverse_lazy
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from core import clock
from core.accounts.visitor import SiteRequest
from core.daily import days
from core.daily.game import DailyGame
from core.guards.exceptions import RefusedError
from core.hints import Hint
from core.picture import Stage
from core.play.board import Board
from core.play.game import Game, PageState, number_in
from core.play.run import Run
from core.text import shorten
from towers.campaigns.catalog import catalog, lesson_for, lesson_url
from towers.campaigns.progress import finale_after
from towers.deal import TowerDeal, stored
from towers.models import TowerResult, tower_from_text
from towers.rules.formats import decode, own_name
from towers.rules.generators import grow_daily, grow_daily_logic, grow_random
from towers.rules.hints import best_press, reasoned_hint, with_reason
from towers.rules.plan import Plan, PlanError, gives_away
from towers.rules.reasoning import settled
from towers.rules.shortest import Shortest, TooCostlyError
from towers.rules.tower import Tower
from towers.scene.cover import bow, covered_stage
from towers.scene.looks import look_for
from towers.solving import is_cheap, solve_with_limits

PLAYTEST_DAYS = 366
T = TypeVar("T", bound=TowerDeal)


class TowerGame(Game[T]):
    holes: tuple[str, ...] = ("cells", "count", "caption", "announcement")

    def context(self, state: PageState[T]) -> dict[str, Any]:
        deal, run = state.deal, state.run
        plan, lit = deal.puzzle.plan, deal.puzzle.lit(run.position)
        changed = plan.reach[run.last] if state.moved else 0
        announcement = ""
        if changed:
            turned_on = (changed & lit).bit_count()
            announcement = ngettext(
                "Pressed %(window)s: %(count)s window lit, %(dark)s went dark.",
                "Pressed %(window)s: %(count)s windows lit, %(dark)s went dark.",
                turned_on,
            ) % {"window": plan.window_name(run.last), "count": turned_on, "dark": (changed & ~lit).bit_count()}
        settled_windows = settled(plan, run.position | run.marks) if deal.takes_marks else 0
        return {
            "cells": self.board(deal).draw(state, {}, settled=settled_windows),
            "count": f"{lit.bit_count()}/{plan.windows}",
            "caption": self.caption(deal, run.position),
            "announcement": announcement,
            "hint_lesson": lesson_url(deal) if state.hint and state.hint.unexplained else "",
        }

    def hint(self, deal: T, position: int) -> int:
        return best_press(deal.puzzle, position)

    def give_hint(self, deal: T, run: Run) -> Run:
        """A hint here always names a press. Where it is reasoned, it first marks the switches to leave on the way."""
        if not deal.takes_marks:
            return super().give_hint(deal, run)
        while (hint := reasoned_hint(deal.puzzle, run.position, run.marks)).leave:
            run = run._replace(marks=run.marks | (1 << hint.cell))
        return run._replace(hint=hint.cell)

    def explain_hint(self, deal: T, run: Run) -> Hint:
        # A token from before this tower took marks may name another cell.
        if deal.takes_marks and (hint := reasoned_hint(deal.puzzle, run.position, run.marks)).cell == run.hint:
            return hint
        return with_reason(deal.puzzle, run.position, run.hint, self.hint_words(deal, run.position, run.hint))

    def takes_marks(self, deal: T) -> bool:
        return deal.takes_marks

    def can_embed(self, deal: T) -> bool:
        return super().can_embed(deal) and is_cheap(deal.puzzle.plan)

    def board(self, deal: T) -> Board:
        return deal.drawing.board

    def par_set(self, deal: T, position: int) -> int:
        return deal.puzzle.shortest.nearest(position)

    def stage(self, deal: T) -> Stage:
        return deal.stage

    def cell_name(self, deal: T, cell: int) -> str:
        return deal.puzzle.plan.window_name(cell)

    def caption(self, deal: T, position: int) -> str:
        lit = deal.puzzle.lit(position).bit_count()
        return _("%(lit)s of %(windows)s windows lit") % {"lit": lit, "windows": deal.puzzle.plan.windows}


def day_to_deal(text: str, request: SiteRequest) -> date:
    """Staff may playtest a day that is still to come."""
    playtest = text > str(clock.today()) and request.visitor.is_staff
    return days.day_in(text, ahead=PLAYTEST_DAYS if playtest else 0)


class Towers(TowerGame[TowerDeal], DailyGame[TowerDeal]):
    slug = "towers"
    title = gettext_lazy("Towers")
    noun = gettext_lazy("Daily tower")
    namespace = "towers"
    prefix = "/tower"
    home = reverse_lazy("towers:index")
    archive = reverse_lazy("towers:archive")
    template = "towers/play.html"
    results = TowerResult
    campaigns = True
    script_is_optional = True

    def deal(self, name: str, request: SiteRequest) -> TowerDeal:
        kind, _dash, rest = name.partition("-")
        if kind == "random":
            return _random_deal(number_in(rest))
        if kind == "own":
            return self._deal_from_code(rest, request)
        if kind == "daily":
            return self.daily(day_to_deal(rest, request))
        deal = catalog().deals.get(name)
        if deal is None or not (deal.recorded or request.visitor.is_staff):
            raise Http404(_("There is no tower called “%(name)s”.") % {"name": shorten(name)})
        return deal

    def daily(self, day: date) -> TowerDeal:
        return _daily_deal(day, catalog().schedule.get(day), clock.today())

    def can_embed(self, deal: TowerDeal) -> bool:
        is_draft = not deal.recorded and not deal.name.startswith("own-")
        return not is_draft and super().can_embed(deal)

    def check_not_todays(self, plan: Plan) -> None:
        today = clock.today()
        if gives_away(plan, self.daily(today).puzzle.plan):
            reason = _("That is today’s daily tower. It can be solved here in %(wait)s.")
        elif gives_away(plan, grow_daily_logic(today).plan):
            reason = _("That is today’s daily logic tower. It can be solved here in %(wait)s.")
        else:
            return
        raise RefusedError(403, _("Not until tomorrow"), reason % {"wait": clock.until_tomorrow()})

    def covered(self, deal: TowerDeal) -> Stage:
        return covered_stage(bow, look_for(deal.name))  # a curated look could tell which tower was copied

    def context(self, state: PageState[TowerDeal]) -> dict[str, Any]:
        context = super().context(state) | {"needed_lesson": lesson_for(state.deal)}
        if state.won and state.moved and not state.embedded:
            context["finale"] = finale_after(state.deal, state.visitor)
        return context

    def _deal_from_code(self, code: str, request: SiteRequest) -> TowerDeal:
        try:
            plan = decode(code)
            plan.check_size()
            self.check_not_todays(plan)
            return _own_deal(plan, solve_with_limits(request, plan))
        except (PlanError, TooCostlyError) as error:
            raise Http404(_("That tower cannot be played: %(cause)s.") % {"cause": error}) from None


TOWERS = Towers()


# A deal keeps its drawing, and pages are cached by deal, so a new one on each move would cost several milliseconds.
@lru_cache(maxsize=48)
def _random_deal(number: int) -> TowerDeal:
    name = f"random-{number}"
    return TowerDeal(
        puzzle=grow_random(number),
        name=name,
        path=reverse("towers:puzzle", args=[name]),
        title=gettext_lazy("Random tower"),
        subtitle=lazy(lambda: _("No. %(number)s") % {"number": number}, str)(),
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
        return TowerDeal(puzzle=tower_from_text(plan), title=stored(title), look=look, **fields)
    return TowerDeal(puzzle=grow_daily(day), title=TOWERS.noun, look=look_for(fields["name"]), **fields)


@lru_cache(maxsize=32)
def _own_deal(plan: Plan, shortest: Shortest | None) -> TowerDeal:
    name = own_name(plan)
    return TowerDeal(
        puzzle=Tower.solved(plan, shortest),
        name=name,
        path=reverse("towers:puzzle", args=[name]),
        title=gettext_lazy("Workshop tower"),
        subtitle=gettext_lazy("No stars or ranks"),
        look=look_for(name),
    )
