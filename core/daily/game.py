"""A game with a puzzle a day: today's is covered until Start, and raced."""

from abc import abstractmethod
from datetime import date
from typing import Any
from uuid import UUID

from django.http import Http404
from django.utils import timezone
from django_stubs_ext import StrOrPromise

from core import clock
from core.accounts.models import Player
from core.accounts.visitor import SiteRequest, Visitor
from core.daily import days
from core.daily.entries import enter_race, get_entry, race_state
from core.daily.models import Entry
from core.daily.outcome import race_outcome
from core.daily.pictures import daily_picture
from core.daily.prospects import run_prospects
from core.guards.origin import site_root
from core.guards.outage import read_or_default
from core.picture import Stage
from core.play.game import GAMES, D, Finish, Game, Turn
from core.play.models import Result
from core.play.run import NO_CELL, Run
from core.text import shorten

DAILY = "daily"


class DailyGame(Game[D]):
    noun: str  # "Daily tower"
    archive: StrOrPromise  # the address of its earlier days

    @abstractmethod
    def covered(self, deal: D) -> Stage:
        """Returns the picture that is shown before Start, which must give nothing away."""

    def daily_path(self, day: date) -> str:
        return self.reverse("puzzle", name=f"daily-{day}")

    def daily_fields(self, day: date) -> dict[str, Any]:
        """Returns the `Deal` fields that all dailies share. A future day is a playtest, and records nothing."""
        return {
            "name": f"daily-{day}",
            "path": self.daily_path(day),
            "subtitle": clock.long_date(day),
            "series": DAILY if day <= clock.today() else "",
            "day": day,
            "previous": self.daily_path(day - clock.DAY) if day > days.FIRST_DAY else "",
            "next": self.daily_path(day + clock.DAY) if day < clock.today() else "",
        }

    def entry(self, deal: D, player: UUID) -> Entry | None:
        assert deal.day
        return get_entry(self, deal.day, player)

    def admit(self, deal: D, visitor: Visitor, run: Run) -> Run | None:
        day = deal.day
        if run.clock or day is None or not days.race_is_open(day, timezone.now()):
            return run
        # In the hour's grace the puzzle is open to all, and those who started in time are still racing.
        is_today = day == clock.today()
        if not is_today and (run.last != NO_CELL or not deal.recorded):
            return run
        started, entered = race_state(self.entry(deal, visitor.player))
        return run._replace(clock=started, entered=entered) if started or not is_today else None

    def refreshed(self, deal: D, player: UUID, run: Run) -> Run:
        if not run.clock:
            return run
        started, entered = race_state(self.entry(deal, player))
        return run._replace(clock=started or run.clock, entered=entered)

    def par_set_is_help(self, deal: D, run: Run) -> bool:
        return deal.recorded and deal.day is not None and days.race_is_open(deal.day, timezone.now())

    def cover(self, deal: D) -> dict[str, Any]:
        # A curated puzzle's own title could lead to the same puzzle elsewhere on the site.
        return {"title": self.noun, "picture": daily_picture(self, deal, "covered"), "wait": clock.until_tomorrow()}

    def poster(self, deal: D) -> Stage:
        return self.covered(deal) if deal.day == clock.today() else self.stage(deal)

    def finished(self, deal: D, player: Player, run: Run, finish: Finish, result: Result) -> None:
        if deal.day:
            enter_race(self, deal.day, player, run, finish)

    def aside(self, turn: Turn[D], request: SiteRequest) -> dict[str, Any]:
        deal, run = turn.deal, turn.run
        if deal.day is None or not deal.recorded:
            return {}
        if turn.won:
            is_racing = bool(run.clock) or days.race_is_open(deal.day, timezone.now())
            return {"race": self._outcome(turn, request, needs_entry=not is_racing)}
        context = run_prospects(self, turn)
        is_bare_address = request.path == deal.path and "r" not in request.GET
        if is_bare_address and (race := self._outcome(turn, request, needs_entry=True)):
            context |= {"reopened": True, "race": race, "picture": daily_picture(self, deal, "won")}
        return context

    def _outcome(self, turn: Turn[D], request: SiteRequest, needs_entry: bool) -> dict[str, Any] | None:
        if needs_entry and not turn.run.stars:
            return None  # whoever has never finished it has no entry, and that takes no query to know

        def read() -> dict[str, Any] | None:
            entry = self.entry(turn.deal, turn.visitor.player)
            if needs_entry and not (entry and entry.finished):
                return None
            return race_outcome(self, turn, entry, daily_games(), site_root(request))

        return read_or_default(None, read)


def daily_games() -> list[DailyGame[Any]]:
    return [game for game in GAMES.values() if isinstance(game, DailyGame)]


def daily_game_or_404(slug: str) -> DailyGame[Any]:
    for game in daily_games():
        if game.slug == slug:
            return game
    raise Http404(f"There is no daily race called “{shorten(slug)}”.")
