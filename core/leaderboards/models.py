"""These tables were released under the app label `daily`, so they keep it, and their migrations are in that app."""

from django.db import models

from core.accounts.models import Player


class Standing(models.Model):
    """A player's score on one leaderboard, derived from entries and results. A lower score is better."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False)
    leaderboard = models.CharField(max_length=32, db_column="board")
    score = models.BigIntegerField()
    helped = models.PositiveIntegerField(default=0)  # how many of the entries behind the score had help
    listed = models.BooleanField()

    class Meta:
        app_label = "daily"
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
        app_label = "daily"
        constraints = [models.UniqueConstraint(fields=["leaderboard", "floor"], name="one_tally_a_band")]

    def __str__(self) -> str:
        return self.leaderboard
