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


class Standing(models.Model):
    """A player's place on one board, derived from entries and results. A lower score is better."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False)
    board = models.CharField(max_length=32)
    score = models.BigIntegerField()
    listed = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "board"], name="one_standing_a_board")]
        indexes = [models.Index(fields=["board", "score", "id"], condition=models.Q(listed=True), name="ranking")]

    def __str__(self) -> str:
        return self.board


class Tally(models.Model):
    """How many standings of a board fall in the band of scores that begins at `floor`."""

    board = models.CharField(max_length=32)
    floor = models.BigIntegerField()
    listed = models.IntegerField(default=0)
    total = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "floor"], name="one_tally_a_band")]

    def __str__(self) -> str:
        return self.board
