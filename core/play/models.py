from datetime import datetime
from typing import Any, ClassVar, NamedTuple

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


class Earned(NamedTuple):
    stars: int
    presses: int
    hints: int

    @classmethod
    def by(cls, stored: dict[str, Any]) -> "Earned":
        return cls(*(stored["finish"][name] for name in cls._fields))

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.stars, -self.presses, -self.hints


class Result(models.Model):
    """One player's record on one puzzle. Each game has its own table of these."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="%(class)ss")
    puzzle = models.CharField(max_length=60)
    series = models.CharField(max_length=20)  # the puzzles it is counted with: "campaign", "daily", "5-hard"
    stars = models.PositiveSmallIntegerField(default=0)  # 0 until finished
    presses = models.PositiveIntegerField(null=True)
    hints = models.PositiveIntegerField(default=0)  # of the best finish; before one, since the last restart
    open_hints = models.PositiveIntegerField(default=0, db_default=0)  # since the last restart or finish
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
        if presses is not None and Earned(stars, presses, hints).merit > self._earned.merit:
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
        """Beside the latest few, it keeps those that an assignment or a sign-in may ask about.

        An assignment goes by the first and the best of the whole runs. The one that set the best is needed because help
        that a sign-in brings counts only if it came earlier.
        """
        finishes = sorted(self.finishes + more, key=time_of_finish)
        kept = finishes[-MAX_FINISHES:]
        for some in (finishes, list(filter(self._was_whole, finishes))):
            if some:
                kept += [some[0], max(some, key=lambda each: Earned.by(each).merit)]
        kept += [each for each in finishes if self.best and best_set_by(each) == self.best][:1]
        self.finishes = [each for each in finishes if each in kept]

    @property
    def first_finished(self) -> datetime | None:
        return from_microseconds(min(map(time_of_finish, self.finishes))) if self.finishes else self.finished

    @property
    def first_whole_finish(self) -> datetime | None:
        if times := [time_of_finish(each) for each in self.finishes if self._was_whole(each)]:
            return from_microseconds(min(times))
        return self.first_finished if self.best_whole_finish else None

    @property
    def best_whole_finish(self) -> Earned | None:
        """The best finish of a run from the start, or None if every finish was picked up from a link."""
        whole = [Earned.by(each) for each in self.finishes if self._was_whole(each)]
        # Earlier releases did not always keep the best finish. Then there is no telling, and it stands.
        if self.stars and self._earned not in map(Earned.by, self.finishes):
            whole.append(self._earned)
        return max(whole, key=lambda each: each.merit, default=None)

    @property
    def _earned(self) -> Earned:
        return Earned(self.stars, self.presses or 0, self.hints)

    def _was_whole(self, stored: dict[str, Any]) -> bool:
        """Earlier releases did not store this, but their verdict shows it, unless the run itself had a hint."""
        if "whole" in stored:
            return bool(stored["whole"])
        if not self.helped_before(time_of_finish(stored)):
            return bool(stored["finish"]["clean"])
        return bool(stored["finish"]["stars"] > 1 or stored["finish"]["hints"])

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
            "open_hints": self.open_hints,
            "helped": self.helped,
            "best": self.best,
            "played": self.touched,
            "last_finished": self.finished,
            "hint_times": [from_microseconds(moment) for moment in self.helps],
            "finishes": [{"began": from_microseconds(each["began"]), **each["finish"]} for each in self.finishes],
        }
