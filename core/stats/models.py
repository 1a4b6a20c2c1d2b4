from datetime import date

from django.db import connection, models, transaction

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
    day = models.DateField(unique=True)
    players = models.IntegerField(default=0)
    returns = models.IntegerField(default=0)  # players who had played the day before too
    finishes = models.IntegerField(default=0)
    signups = models.IntegerField(default=0)
    rebuilt = models.BooleanField(default=False)  # worked out at an upgrade, from the results that were left

    def __str__(self) -> str:
        return str(self.day)

    @classmethod
    def add(cls, day: date, **amounts: int) -> None:
        """Adds to a day's totals, unless the current transaction is rolled back."""

        def write() -> None:
            cls.objects.get_or_create(day=day)
            cls.objects.filter(day=day).update(**{name: models.F(name) + amount for name, amount in amounts.items()})

        # Everybody writes to this row. Holding its lock among others would queue them all, and could deadlock.
        # SQLite has one writer at a time anyway, and there a second commit would only cost time.
        if connection.vendor == "sqlite":
            write()
        else:
            transaction.on_commit(write, robust=True)
