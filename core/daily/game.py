"""A game with a puzzle a day: today's is covered until Start, and the first whole finish is the entry."""

from abc import abstractmethod
from datetime import date
from typing import Any
from uuid import UUID

from django.utils import timezone
from django_stubs_ext import StrOrPromise

from core import clock
from core.accounts.models import Player
from core.accounts.visitor import SiteRequest, Visitor
from core.daily import days
from core.daily.models import Entry
from core.daily.streaks import streak_on
from core.guards.origin import site_root
from core.guards.outage import read_or_default
from core.hooks import notify_players_changed
from core.leaderboards import keys
from core.leaderboards.ranking import Leaderboard
from core.picture import Stage
from core.play import records
from core.play.board import still
from core.play.game import GAMES, D, Finish, Game, Turn
from core.play.models import Result
from core.play.run import NO_CELL, Run
from core.text import counted, duration

DAILY = "daily"
UNTIMED = 1  # the clock of a run that was let in while nobody could be asked whether it had started


class DailyGame(Game[D]):
    noun: str  # "Daily tower"
    archive: StrOrPromise  # the address of its earlier days

    @abstractmethod
    def covered(self, deal: D) -> Stage:
        """A picture that gives nothing away."""

    def daily_path(self, day: date) -> str:
        return self.reverse("puzzle", name=f"daily-{day}")

    def daily_fields(self, day: date) -> dict[str, Any]:
        """What every daily deal has in common. A future one is a curator's playtest, and records nothing."""
        return {
            "name": f"daily-{day}",
            "path": self.daily_path(day),
            "subtitle": f"{day:%A} {clock.long_date(day)}",
            "series": DAILY if day <= clock.today() else "",
            "day": day,
            "previous": self.daily_path(day - clock.DAY) if day > days.FIRST_DAY else "",
            "next": self.daily_path(day + clock.DAY) if day < clock.today() else "",
        }

    def entry(self, deal: D, player: UUID) -> Entry | None:
        assert deal.day
        return next(iter(Entry.objects.filter(player=player, day=deal.day, game=self.slug)), None)

    def admit(self, deal: D, visitor: Visitor, run: Run) -> Run | None:
        if run.clock or deal.day is None or not days.race_is_open(deal.day, timezone.now()):
            return run
        # In the hour's grace the puzzle is open to all, and those who started in time are still racing.
        is_today = deal.day == clock.today()
        if not is_today and (run.last != NO_CELL or not deal.recorded):
            return run
        started, entered = read_or_default((UNTIMED, False), lambda: _race_state(self.entry(deal, visitor.player)))
        return run._replace(clock=started, entered=entered) if started or not is_today else None

    def cover(self, deal: D) -> dict[str, Any]:
        return {"picture": still(self.covered(deal)), "wait": clock.until_tomorrow()}

    def poster(self, deal: D) -> Stage:
        return self.covered(deal) if deal.day == clock.today() else self.stage(deal)

    def start(self, deal: D, player_id: UUID, network: str) -> None:
        if deal.day == clock.today() and not self.entry(deal, player_id):
            with records.editing_result(self, deal, player_id, network) as (player, _):
                Entry.objects.get_or_create(
                    player=player, day=deal.day, game=self.slug, defaults={"started": timezone.now()}
                )

    def finished(self, deal: D, player: Player, run: Run, finish: Finish, result: Result) -> None:
        if self._enter(deal, player, run, finish, result):
            notify_players_changed([player])

    def aside(self, turn: Turn[D], request: SiteRequest) -> dict[str, Any]:
        day, run = turn.deal.day, turn.run
        if day is None or not turn.deal.recorded:
            return {}
        is_open = days.race_is_open(day, timezone.now())
        if not (is_open or run.clock):
            return {}
        if turn.won:
            return read_or_default({}, lambda: self._outcome(turn, day, site_root(request)))
        return {"warning": _warning(run, is_open)}

    def _enter(self, deal: D, player: Player, run: Run, finish: Finish, result: Result) -> bool:
        now = timezone.now()
        if not (deal.day and run.whole and days.race_is_open(deal.day, now)):
            return False
        entry = self.entry(deal, player.id)
        if entry is None or entry.finished:
            return False
        # A run with a clock was let in after Start, even if two machines disagree about the time.
        if run.clock <= UNTIMED and run.began < entry.started.timestamp() * 1_000_000:
            return False
        entry.finished, entry.presses, entry.stars, entry.helped = now, run.presses, finish.stars, result.helped
        entry.update_seconds()
        entry.save()
        return True

    def _outcome(self, turn: Turn[D], day: date, root: str) -> dict[str, Any]:
        visitor = turn.visitor
        entry = self.entry(turn.deal, visitor.player)
        race: dict[str, Any] = {"entry": entry, "wait": clock.until_tomorrow()}
        race["closed"] = not days.race_is_open(day, timezone.now())
        if entry and entry.finished and not entry.voided:
            leaderboard = Leaderboard(keys.race(self.slug, day), visitor.player)
            streak = streak_on(days_played(visitor.player), day)
            lines = (
                f"Lamplighter {self.noun.lower()}, {clock.long_date(day)}",
                f"{'★' * entry.stars}{'☆' * (3 - entry.stars)} {counted(entry.presses, 'press', 'presses')} "
                f"in {duration(entry.seconds)}{', with help' * entry.helped}",
                f"Streak: {counted(streak, 'day')}",
                root + turn.deal.path,
            )
            race |= {"you": leaderboard.you, "finishers": leaderboard.total, "share": "\n".join(lines)}
            race["fresh"] = turn.moved and turn.run.whole and not turn.run.entered
        return {"race": race, "others": [game for game in daily_games() if game is not self]}


def daily_games() -> list[DailyGame[Any]]:
    return [game for game in GAMES.values() if isinstance(game, DailyGame)]


def days_played(player: UUID) -> set[date]:
    return set(Entry.objects.filter(player=player).ranked().values_list("day", flat=True))


def _race_state(entry: Entry | None) -> tuple[int, bool]:
    return (int(entry.started.timestamp()), entry.finished is not None) if entry else (0, False)


def _warning(run: Run, is_open: bool) -> str:
    """Why this run will not rank, said before it ends."""
    if run.clock == UNTIMED:
        return "The site cannot reach its records, so this run is not timed and may not be saved."
    if run.entered:
        return "Your entry for this day is in. This run is for stars alone."
    if not (run.clock and is_open):
        return "This day’s race is over, so this run is for stars alone."
    return "" if run.whole else "This run began part-way, so it will not rank or use up your day. Restart to race."
