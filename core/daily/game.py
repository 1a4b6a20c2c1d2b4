"""A game with a puzzle a day, and the race on it.

Today's puzzle is covered until Start, which begins a player's clock. Their best finish from the start is their entry.
"""

from abc import abstractmethod
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.http import Http404
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from core import clock
from core.accounts.models import Player
from core.accounts.visitor import SiteRequest
from core.daily import days
from core.daily.challenge import Attempt, Challenge, Duel, linked_token, remembered_token, share_text
from core.daily.days import race_is_open
from core.daily.models import Entry
from core.daily.ranking import Leaderboard, usual_time
from core.daily.scores import race_key
from core.picture import Stage
from core.play.board import still
from core.play.game import GAMES, D, Deal, Game, PageState
from core.play.models import Finish, Result
from core.play.puzzle_request import PuzzleRequest
from core.play.records import editing_result
from core.play.run import NO_CELL, Run
from core.signals import entries_revised, players_changed
from core.text import duration, shorten

DAILY = "daily"
_lazy_date = lazy(clock.long_date, str)  # deals are cached for all languages


class DailyGame(Game[D]):
    noun: StrOrPromise  # "Daily tower"
    archive: StrOrPromise  # the address of its earlier days

    @abstractmethod
    def daily(self, day: date) -> D: ...

    @abstractmethod
    def covered(self, deal: D) -> Stage:
        """Returns the picture that is shown before Start, which must neither give the puzzle away nor look like one."""

    def daily_path(self, day: date) -> str:
        return self.reverse("puzzle", name=f"daily-{day}")

    def daily_fields(self, day: date) -> dict[str, Any]:
        """Returns the `Deal` fields that all dailies share. A future day is a playtest, and records nothing."""
        return {
            "name": f"daily-{day}",
            "path": self.daily_path(day),
            "subtitle": _lazy_date(day),
            "series": DAILY if day <= clock.today() else "",
            "day": day,
            "previous": self.daily_path(day - clock.DAY) if day > days.FIRST_DAY else "",
            "next": self.daily_path(day + clock.DAY) if day < clock.today() else "",
        }

    def cover_facts(self, deal: D) -> dict[str, object]:
        """Returns what the cover may tell about the puzzle."""
        return {}

    def race(self, deal: D) -> "DailyRace | None":
        return DailyRace(self, deal, deal.day) if deal.day else None


def daily_games() -> list[DailyGame[Any]]:
    return [game for game in GAMES.values() if isinstance(game, DailyGame)]


def daily_game_or_404(slug: str) -> DailyGame[Any]:
    for game in daily_games():
        if game.slug == slug:
            return game
    raise Http404(_("There is no daily race called “%(name)s”.") % {"name": shorten(slug)})


@lru_cache(maxsize=12)
def daily_picture(game: DailyGame[Any], deal: Deal[Any], state: str) -> SafeString:
    """`state` is "covered", "playing" or "won"."""
    if state == "covered":
        return still(game.covered(deal))
    stage = game.stage(deal)
    # Everything lit, because a solved row of lanterns would be an uncounted solution.
    return still(stage, (1 << len(stage.lights)) - 1 if state == "won" else deal.puzzle.lit(0))


@dataclass(frozen=True)
class DailyRace:
    game: DailyGame[Any]
    deal: Deal[Any]
    day: date

    @property
    def is_open(self) -> bool:
        return race_is_open(self.day, timezone.now())

    @property
    def is_today(self) -> bool:
        return self.day == clock.today()

    def entry(self, player: UUID) -> Entry | None:
        return Entry.objects.filter(player=player, day=self.day, game=self.game.slug).first()

    def is_over_for(self, player: UUID) -> bool:
        """Whether its day has ended, and this player is not in the hour's grace."""
        return self.day < clock.today() and not (self.is_open and self.entry(player))

    def challenge(self, request: SiteRequest) -> Challenge | None:
        """The one in the address, or else the one that the visitor last opened. It takes no query."""
        token = linked_token(request) or remembered_token(request, self.game)
        challenge = Challenge.read(token, self.day, daily_games()) if token else None
        return challenge if challenge and self.game in challenge.attempts else None

    def duel(self, request: SiteRequest) -> Duel | None:
        challenge, player = self.challenge(request), request.visitor.player_id
        if challenge is None:
            return None
        sender, name = challenge.sender()
        yours = Attempt.best(self.entry(player), self.game.result(self.deal, player))
        return Duel(challenge, self.game, name, is_own=sender == player, yours=yours)

    def start(self, asked: PuzzleRequest) -> None:
        if not self.is_today or self.entry(asked.visitor.player_id):
            return
        with editing_result(asked) as (player, result):
            if not self.entry(player.id):
                Entry.objects.create(player=player, day=self.day, game=self.game.slug, started=timezone.now())
                result.withdraw_from_race()  # a curator may have deleted an earlier entry

    def run_if_started(self, player: UUID, run: Run) -> Run | None:
        """Returns the run with its clock, or None while the puzzle is covered for this player."""
        if run.clock or not self.is_open:
            return run
        # In the hour's grace the puzzle is open to all, and those who started in time are still racing.
        if not self.is_today and (run.last != NO_CELL or not self.deal.recorded):
            return run
        run = self._with_entry(player, run)
        return None if self.is_today and not run.clock else run

    def refreshed(self, player: UUID, run: Run) -> Run:
        """Updates a run whose player may have finished the puzzle, or signed in, since its token was made."""
        return self._with_entry(player, run) if run.clock else run

    def counts(self, player: UUID, run: Run, finish: Finish) -> bool:
        if not (finish.from_start and race_is_open(self.day, clock.from_microseconds(finish.ended))):
            return False
        entry = self.entry(player)
        if entry is None or entry.voided:
            return False
        # A run with a clock was let in after Start, even if two machines disagree about the time.
        return run.clock > 0 or clock.from_microseconds(run.began) >= entry.started

    def update_entry(self, player: Player, result: Result) -> None:
        """In the transaction that records a finish which counts."""
        entry, best = self.entry(player.id), result.contenders[0]
        if entry is None or entry.race_order == best.race_order:
            return
        entry.set_finish(best)
        entry.save()
        # One that is saved late may belong to a week that is over.
        entries_revised.send(Entry, player=player, days=[self.day])
        players_changed.send(Entry, players=[player])

    def preview_scene(self) -> Stage:
        """Returns the picture for link previews, which anybody may see."""
        return self.game.covered(self.deal) if self.is_today else self.game.stage(self.deal)

    def cover_context(self, request: SiteRequest) -> dict[str, Any]:
        duel = self.duel(request)
        return {
            "title": self.game.noun,  # a curated puzzle's own title could lead to the same puzzle elsewhere on the site
            "facts": self.game.cover_facts(self.deal).items(),
            "picture": daily_picture(self.game, self.deal, "covered"),
            "is_practice": self.day < clock.today(),
            "duel": duel,
            "is_broken_link": bool(linked_token(request)) and duel is None,
        }

    def page_context(self, state: PageState[Any], request: SiteRequest) -> dict[str, Any]:
        if not self.deal.recorded:
            return {}
        is_racing = state.run.clock > 0 or self.is_open
        if state.won:
            entry = self.entry(state.visitor.player_id)
            has_raced = is_racing or (entry and entry.finished)
            return self._sharing(request) | ({"race": self._outcome(state, entry)} if has_raced else {})
        context = self._prospects(state) if is_racing else {}
        context |= self._target(request, state.run)
        is_opened = (request.path == self.deal.path or linked_token(request)) and "r" not in request.GET
        if not (is_opened and state.run.stars):
            return context
        entry, sharing = self.entry(state.visitor.player_id), self._sharing(request)
        if entry and entry.finished:
            context |= {"race": self._outcome(state, entry), "picture": daily_picture(self.game, self.deal, "won")}
        return context | sharing | {"reopened": True} if "race" in context or sharing["share"] else context

    def _sharing(self, request: SiteRequest) -> dict[str, Any]:
        return {
            "share": share_text(request, self.day, [self.game]),
            "duel": self.duel(request),
            "is_past": self.day < clock.today(),
        }

    def _target(self, request: SiteRequest, run: Run) -> dict[str, str]:
        """What a challenge adds to a run. It names nobody, as that would cost each move a query."""
        challenge = self.challenge(request)
        if challenge is None:
            return {"stakes": _("That link’s challenge could not be read.")} if linked_token(request) else {}
        if run.entered or not run.from_start:
            return {}
        stakes = _("You have had help. To beat: %(result)s.") if run.helped else _("To beat: %(result)s.")
        return {"stakes": stakes % {"result": challenge.attempts[self.game]}}

    def _with_entry(self, player: UUID, run: Run) -> Run:
        if entry := self.entry(player):
            return run._replace(clock=int(entry.started.timestamp()), entered=entry.finished is not None)
        return run._replace(entered=False)

    def _prospects(self, state: PageState[Any]) -> dict[str, Any]:
        """What the page says during a run: whether it can rank, and the time on the clock."""
        run, par, is_open = state.run, self.deal.puzzle.par, self.is_open
        # Only a replay asks, because a void or another device may have changed the entry since its token was made.
        entry = self.entry(state.visitor.player_id) if run.entered else None
        can_enter = entry.can_be_improved(par, run.helped) if entry else not run.entered
        racing = is_open and run.clock > 0 and can_enter
        seconds = max(0, int(timezone.now().timestamp()) - run.clock)
        context = {
            "warning": _why_run_will_not_rank(run, is_open, entry, par),
            "racing": racing,
            "race_seconds": seconds,
            "race_time": duration(seconds),
        }
        if racing and run.from_start and entry:
            context["stakes"] = _how_to_improve(entry)
        elif racing and run.from_start and run.helped:
            context["stakes"] = _("With help, 1 star in the race, restart or not.")
        return context

    def _outcome(self, state: PageState[Any], entry: Entry | None) -> dict[str, Any]:
        """What the page says after a finish: the entry, its rank, and what to play next."""
        game, deal, player = self.game, self.deal, state.visitor.player_id
        finished_today = Entry.objects.filter(player=player, day=clock.today(), finished__isnull=False)
        done = set(finished_today.values_list("game", flat=True))
        if self.is_today:
            done.add(game.slug)
        outcome = {
            "entry": entry,
            "user": state.visitor.user,
            "is_today": self.is_today,
            "closed": not self.is_open,
            "left": [each for each in daily_games() if each.slug not in done],
        }
        result = game.result(deal, player)
        if result is None or entry is None or not entry.finished or entry.voided:
            return outcome
        leaderboard = Leaderboard(race_key(game.slug, self.day), player, neighbours=0)
        finish = result.finish_of(state.run) if state.moved else None
        return outcome | {
            "you": leaderboard.you,
            "finishers": leaderboard.total,
            "usual": usual_time(player, game.slug, self.day),
            "fresh": finish is not None and finish.race_order == entry.race_order,
            "improved_on": next((each for each in result.contenders if finish and each.ended < finish.ended), None),
            "improvable": self.is_open and entry.can_be_improved(deal.puzzle.par, result.helped),
        }


def _how_to_improve(entry: Entry) -> str:
    if entry.helped:
        wording = ngettext(
            "Beat your entry’s %(count)s press to replace it.",
            "Beat your entry’s %(count)s presses to replace it.",
            entry.presses,
        )
    else:
        wording = ngettext(
            "Beat your entry’s %(count)s press without a hint.",
            "Beat your entry’s %(count)s presses without a hint.",
            entry.presses,
        )
    return wording % {"count": entry.presses}


def _why_run_will_not_rank(run: Run, is_open: bool, entry: Entry | None, par: int) -> str:
    """Returns "" for a run that can rank."""
    if entry and entry.voided:
        return _("A curator has voided your entry for this day. This run is for stars alone.")
    if not (run.clock and is_open):
        return _("This day’s race is over, so this run is for stars alone.")
    if entry and entry.presses <= par:
        return _("Your entry for this day is in, at par, and no run can improve it.")
    if entry and not entry.can_be_improved(par, run.helped):
        return _("You have had help since your entry, so this run cannot improve it. It is for stars alone.")
    if not run.from_start:
        return _("This game was picked up from a link, so it will not rank or use up your day. Restart to race.")
    return ""
