from collections.abc import Iterable

from django.db import models

from core.accounts.models import Player
from core.clock import from_microseconds, to_microseconds
from core.daily.finishes import RaceFinish, contenders
from core.daily.scoring import ScoredEntry
from core.play.run import Run
from core.text import counted_presses, duration


class EntryQuerySet(models.QuerySet["Entry"]):
    def ranked(self) -> "EntryQuerySet":
        return self.filter(finished__isnull=False, voided=False)

    def scored(self, most: int | None = None) -> list[ScoredEntry]:
        return [ScoredEntry(*row) for row in self.ranked().values_list(*ScoredEntry._fields)[:most]]


class Entry(models.Model):
    """One player's go at one day's race: the Start, and then their best finish."""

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
    contenders = models.JSONField(default=list, editable=False)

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
        return f"{counted_presses(self.presses)} in {duration(self.seconds)}"

    @property
    def finishes(self) -> list[RaceFinish]:
        """The one that is the entry, and then any that could take its place."""
        if self.finished and not self.contenders:  # stored when an entry held one finish only
            return [RaceFinish(self.helped, self.presses, to_microseconds(self.finished), self.stars)]
        return [RaceFinish(**stored) for stored in self.contenders]

    @property
    def improved_on(self) -> RaceFinish | None:
        """The finish that was the entry before this one."""
        best, *others = self.finishes
        return next((other for other in others if other.made < best.made), None)

    def choose_from(self, finishes: Iterable[RaceFinish]) -> None:
        """The best of these becomes the entry."""
        kept = contenders(finishes)
        if not kept:
            return
        best = kept[0]
        self.contenders = [finish._asdict() for finish in kept]
        self.helped, self.presses, self.stars = best.helped, best.presses, best.stars
        self.finished = from_microseconds(best.made)
        self.seconds = max(0, int((self.finished - self.started).total_seconds()))

    def was_made_by(self, run: Run) -> bool:
        return any((best.began, best.presses) == (run.began, run.presses) for best in self.finishes[:1])

    def can_be_improved(self, par: int, helped: bool) -> bool:
        """While the race is open. `helped` says that the player has had help by now, as any new finish would."""
        return not self.voided and self.presses > par and (self.helped or not helped)
