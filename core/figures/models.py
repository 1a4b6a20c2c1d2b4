from datetime import date

from django.db import models, transaction

from core.accounts.models import Player


class PlayDay(models.Model):
    """A day on which a player finished a puzzle, took help or started a daily. It makes them count once."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="play_days")
    day = models.DateField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_play_day_each")]

    def __str__(self) -> str:
        return str(self.day)


class DayTotal(models.Model):
    """Part of one day's totals. A day has a row for each transaction that ran at once, and is the sum of them."""

    day = models.DateField(db_index=True)
    players = models.IntegerField(default=0)
    returns = models.IntegerField(default=0)  # players who had played the day before too
    finishes = models.IntegerField(default=0)
    signups = models.IntegerField(default=0)
    race_revisions = models.IntegerField(default=0)  # changes to the day's entries after its races closed
    rebuilt = models.BooleanField(default=False)  # worked out afterwards, from the results that were left

    def __str__(self) -> str:
        return str(self.day)

    @classmethod
    def add(cls, day: date, **amounts: int) -> None:
        """It takes a row that nobody has locked, or makes one. So it never waits, and can be in no deadlock."""
        free_row = cls.objects.filter(day=day).select_for_update(skip_locked=True).values("pk")[:1]
        sums = {name: models.F(name) + amount for name, amount in amounts.items()}
        with transaction.atomic(savepoint=False):
            if not cls.objects.filter(pk=models.Subquery(free_row)).update(**sums):
                cls.objects.create(day=day, **amounts)


class RaceTotal(models.Model):
    """What the entries of one closed race add up to, so that they need not be counted again."""

    game = models.CharField(max_length=20)
    day = models.DateField()
    starts = models.PositiveIntegerField(default=0)
    finishes = models.PositiveIntegerField(default=0)
    median_seconds = models.PositiveIntegerField(null=True)
    revision = models.IntegerField(default=0)  # the day's `race_revisions` when it was counted

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "day"], name="one_total_a_race")]

    def __str__(self) -> str:
        return f"{self.game}, {self.day}"
