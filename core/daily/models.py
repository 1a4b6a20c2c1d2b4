from django.db import models

from core.accounts.models import Player


class EntryQuerySet(models.QuerySet["Entry"]):
    def ranked(self) -> "EntryQuerySet":
        return self.filter(finished__isnull=False, voided=False)


class Entry(models.Model):
    """One player's go at one day's race: the Start, and then the first finish that counts."""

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

    def __str__(self) -> str:
        return f"{self.game}, {self.day}"

    def update_seconds(self) -> None:
        if self.finished:
            self.seconds = max(0, int((self.finished - self.started).total_seconds()))
