from datetime import date
from uuid import UUID

from django.db import models
from django.utils.translation import ngettext

from core.accounts.models import Player
from core.clock import from_microseconds, to_microseconds
from core.daily.days import day_in_grace
from core.daily.scores import ScoredEntry
from core.play.models import Finish
from core.text import duration
from core.translation import thousands


def presses_and_time(presses: int, seconds: int) -> str:
    wording = ngettext("%(count)s press in %(time)s", "%(count)s presses in %(time)s", presses)
    return wording % {"count": thousands(presses), "time": duration(seconds)}


class EntryQuerySet(models.QuerySet["Entry"]):
    def ranked(self) -> "EntryQuerySet":
        return self.filter(finished__isnull=False, voided=False)

    def scored(self, most: int | None = None) -> list[ScoredEntry]:
        return [ScoredEntry(*row) for row in self.ranked().values_list(*ScoredEntry._fields)[:most]]


class Entry(models.Model):
    """One player's go at one day's race: the Start, and a copy of their best finish for the rankings to read."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="entries")
    game = models.CharField(max_length=20)
    day = models.DateField(db_index=True)
    started = models.DateTimeField()
    finished = models.DateTimeField(null=True)
    presses = models.PositiveIntegerField(default=0)
    seconds = models.PositiveIntegerField(default=0)
    helped = models.BooleanField(default=False)
    stars = models.PositiveSmallIntegerField(default=0)
    voided = models.BooleanField(default=False)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name = "daily result"
        constraints = [models.UniqueConstraint(fields=["player", "day", "game"], name="one_entry_a_day")]
        # It holds all that a race's totals need, in the order of its times.
        indexes = [models.Index(fields=["day", "game", "seconds", "voided", "finished"], name="race_times")]

    def __str__(self) -> str:
        return f"{self.game}, {self.day}"

    @property
    def summary(self) -> str:
        return presses_and_time(self.presses, self.seconds)

    @property
    def race_order(self) -> tuple[bool, int, int] | None:
        """As `Finish.race_order`, or None before a finish."""
        return (self.helped, self.presses, to_microseconds(self.finished)) if self.finished else None

    def set_finish(self, finish: Finish) -> None:
        self.helped, self.presses = not finish.unaided, finish.presses
        self.stars = finish.stars if finish.unaided else 1
        self.finished = from_microseconds(finish.ended)
        self.seconds = max(0, int((self.finished - self.started).total_seconds()))

    def can_be_improved(self, par: int, helped: bool) -> bool:
        """While the race is open. `helped` says that the player has had help by now, as any new finish would."""
        return not self.voided and self.presses > par and (self.helped or not helped)


def days_played(player: UUID) -> set[date]:
    return set(Entry.objects.filter(player=player).ranked().values_list("day", flat=True))


def open_day(player: UUID, game: str = "") -> date | None:
    """Returns yesterday while the player can still finish a race of it, in `game` or in any. It is not missed yet."""
    day = day_in_grace()
    if day is None:
        return None
    unfinished = Entry.objects.filter(player=player, day=day, finished=None, voided=False)
    return day if (unfinished.filter(game=game) if game else unfinished).exists() else None


class Standing(models.Model):
    """A player's score on one leaderboard, derived from entries and results. A lower score is better."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False)
    leaderboard = models.CharField(max_length=32, db_column="board")
    score = models.BigIntegerField()
    helped = models.PositiveIntegerField(default=0)  # how many of the entries behind the score had help
    listed = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "leaderboard"], name="one_standing_a_board")]
        indexes = [models.Index(fields=["leaderboard", "score", "id"], condition=models.Q(listed=True), name="ranking")]

    def __str__(self) -> str:
        return self.leaderboard


class Tally(models.Model):
    """How many standings of a leaderboard fall in the band of scores that begins at `floor`."""

    leaderboard = models.CharField(max_length=32, db_column="board")
    floor = models.BigIntegerField()
    listed = models.IntegerField(default=0)
    total = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["leaderboard", "floor"], name="one_tally_a_band")]

    def __str__(self) -> str:
        return self.leaderboard
