from datetime import datetime
from typing import Any, ClassVar

from django.db import models

from core.accounts.models import Player
from core.clock import from_microseconds

CAMPAIGN = "campaign"
MAX_HELPS = 200
MAX_FINISHES = 8


def time_of_finish(stored: dict[str, Any]) -> int:
    """In microseconds. Earlier releases kept only how long the run took."""
    return int(stored.get("ended") or stored["began"] + stored["finish"]["seconds"] * 1_000_000)


def best_set_by(stored: dict[str, Any]) -> int | None:
    return stored["finish"]["presses"] if stored["finish"]["clean"] else None


class Result(models.Model):
    """One player's record on one puzzle. Each game has its own table of these."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="%(class)ss")
    puzzle = models.CharField(max_length=60)
    series = models.CharField(max_length=20)  # the puzzles it is counted with: "campaign", "daily", "5-hard"
    stars = models.PositiveSmallIntegerField(default=0)  # 0 until finished
    presses = models.PositiveIntegerField(null=True)
    hints = models.PositiveIntegerField(default=0)  # of the best finish; before one, since the last restart
    helped = models.BooleanField(default=False)
    best = models.PositiveIntegerField(null=True)  # fewest presses in a whole run that ended before any help
    helps = models.JSONField(default=list)  # when help was given, first and lately, on the clock that runs begin by
    finishes = models.JSONField(default=list)  # the latest few, so that going back to one tells the same story
    finished = models.DateTimeField(null=True)
    touched = models.DateTimeField(db_index=True)

    objects: ClassVar[models.Manager[Any]] = models.Manager()

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_%(class)s_each")]

    def __str__(self) -> str:
        return self.puzzle

    def offer(self, stars: int, presses: int | None, hints: int, best: int | None, when: datetime | None) -> None:
        """Keep what is better than the result so far."""
        if presses is not None and (stars, -presses, -hints) > (self.stars, -(self.presses or 0), -self.hints):
            self.stars, self.presses, self.hints = stars, presses, hints
        self.best = min(filter(None, (self.best, best)), default=None)
        self.finished = max(filter(None, (self.finished, when)), default=None)

    def helped_before(self, moment: int) -> bool:
        return any(when <= moment for when in self.helps)

    def add_helps(self, moments: list[int]) -> None:
        """The first is kept however many follow, because it decides which finishes were made with help."""
        helps = sorted(self.helps + moments)
        self.helps = helps[:1] + helps[1:][1 - MAX_HELPS :]

    def add_finishes(self, more: list[dict[str, Any]]) -> None:
        """Beside the latest few, two are kept.

        The first says whether an assignment was done on time. The one that set the best is needed because help that a
        sign-in brings counts only if it came earlier.
        """
        finishes = sorted(self.finishes + more, key=time_of_finish)
        setter = next((each for each in finishes if best_set_by(each) == self.best and self.best), None)
        kept = [*finishes[:1], setter, *finishes[-MAX_FINISHES:]]
        self.finishes = [each for each in finishes if each in kept]

    @property
    def first_finished(self) -> datetime | None:
        return from_microseconds(min(map(time_of_finish, self.finishes))) if self.finishes else self.finished

    @property
    def par(self) -> int | None:
        """As a finish stored it, which saves dealing the puzzle again. Earlier releases stored none."""
        return next((each["par"] for each in self.finishes if "par" in each), None)

    def exported(self) -> dict[str, object]:
        """For /me.json."""
        return {
            "puzzle": self.puzzle,
            "series": self.series,
            "finished": self.stars > 0,
            "stars": self.stars,
            "presses": self.presses,
            "hints": self.hints,
            "helped": self.helped,
            "best": self.best,
            "played": self.touched,
            "last_finished": self.finished,
            "hint_times": [from_microseconds(moment) for moment in self.helps],
            "finishes": [{"began": from_microseconds(each["began"]), **each["finish"]} for each in self.finishes],
        }
