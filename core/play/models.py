"""A player's result on a puzzle, and the history of finishes that it and a daily's entry are made from."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from math import inf
from typing import Any, ClassVar, NamedTuple

from django.db import models

from core.accounts.models import Player
from core.clock import from_microseconds
from core.play.run import Run

CAMPAIGN = "campaign"
MAX_HINT_TIMES = 200
LATEST_FINISHES = 8
# Only such a result can have stars and no finish from the start.
FIRST_FINISHED_FROM_LINK = models.Q(best=None, finishes__0__whole=False)


class Earned(NamedTuple):
    stars: int
    presses: int
    hints: int

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.stars, -self.presses, -self.hints


@dataclass(frozen=True, kw_only=True)
class Finish:
    began: int  # when its run began, in microseconds since 1970. With `presses`, it identifies the finish.
    ended: int
    par: int | None  # kept because dealing a puzzle again can be slow
    from_start: bool  # and not picked up from a link
    stars: int
    presses: int
    hints: int
    seconds: int
    unaided: bool  # from the start, and before any help on this puzzle
    raced: bool = False  # it counts in a day's race

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Finish":
        verdict = stored["finish"]
        return cls(
            began=stored["began"],
            ended=stored["ended"],
            par=stored["par"],
            from_start=stored["whole"],
            raced=stored["raced"],
            stars=verdict["stars"],
            presses=verdict["presses"],
            hints=verdict["hints"],
            seconds=verdict["seconds"],
            unaided=verdict["clean"],
        )

    def as_stored(self) -> dict[str, Any]:
        return {
            "began": self.began,
            "ended": self.ended,
            "par": self.par,
            "whole": self.from_start,
            "raced": self.raced,
            "finish": self.verdict,
        }

    @property
    def verdict(self) -> dict[str, int]:
        """These keys are in the database and in /me.json."""
        return self.earned._asdict() | {"seconds": self.seconds, "clean": self.unaided}

    @property
    def earned(self) -> Earned:
        return Earned(self.stars, self.presses, self.hints)

    @property
    def race_order(self) -> tuple[bool, int, int]:
        """A player's best finish in a race sorts first: unaided, then fewer presses, then the earlier."""
        return not self.unaided, self.presses, self.ended

    @property
    def practice_order(self) -> tuple[bool, int, int]:
        """As `race_order`, but by the run's own time."""
        return not self.unaided, self.presses, self.seconds

    def always_beats(self, other: "Finish") -> bool:
        """Whether it wins whatever help comes to light, since help before this finish was before the other too."""
        return self.race_order < other.race_order and self.presses <= other.presses and self.ended <= other.ended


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
    best = models.PositiveIntegerField(null=True)  # fewest presses in a run from the start that ended before any help
    hint_times = models.JSONField(default=list, db_column="helps")  # the first and the latest, in microseconds
    finishes = models.JSONField(default=list)  # read it through `history`
    finished = models.DateTimeField(null=True)
    touched = models.DateTimeField(db_index=True)

    objects: ClassVar[models.Manager[Any]] = models.Manager()

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_%(class)s_each")]

    def __str__(self) -> str:
        return self.puzzle

    @property
    def history(self) -> list[Finish]:
        """Oldest first: the latest few, so that Back to one tells the same story, and any that still matter."""
        return [Finish.from_stored(stored) for stored in self.finishes]

    @history.setter
    def history(self, finishes: Iterable[Finish]) -> None:
        finishes = sorted(finishes, key=lambda each: each.ended)
        kept = finishes[-LATEST_FINISHES:]
        # A town goes by the first finish, and an assignment by the first and the best from the start.
        from_start = [each for each in finishes if each.from_start]
        for some in (finishes, from_start):
            if some:
                kept += [some[0], max(some, key=lambda each: each.earned.merit)]
        # Help that a sign-in brings to light counts only against the finishes that came after it.
        kept += [each for each in finishes if each.unaided and each.presses == self.best][:1]
        kept += _contenders(finishes)
        # A challenge goes by the best practice, in which time breaks a tie.
        kept += sorted(from_start, key=lambda each: each.practice_order)[:1]
        self.finishes = [each.as_stored() for each in finishes if each in kept]

    @property
    def contenders(self) -> list[Finish]:
        """Best first: the finish that is the day's entry, and any that would be if a sign-in revealed earlier help."""
        return _contenders(self.history)

    @property
    def earned(self) -> Earned:
        return Earned(self.stars, self.presses or 0, self.hints)

    @property
    def par(self) -> int | None:
        return self.history[-1].par if self.finishes else None

    @property
    def first_finished(self) -> datetime | None:
        return from_microseconds(self.history[0].ended) if self.finishes else self.finished

    @property
    def first_finished_from_start(self) -> datetime | None:
        if from_start := [each for each in self.history if each.from_start]:
            return from_microseconds(from_start[0].ended)
        return self.first_finished if self.best_finish_from_start else None

    @property
    def best_finish_from_start(self) -> Earned | None:
        """The result stands unless the history shows that it came from a link. None if every finish did."""
        history = self.history
        candidates = [each.earned for each in history if each.from_start]
        if self.stars and self.earned not in [each.earned for each in history]:
            candidates.append(self.earned)
        return max(candidates, key=lambda each: each.merit, default=None)

    def finish_of(self, run: Run) -> Finish | None:
        return next((each for each in self.history if (each.began, each.presses) == (run.began, run.presses)), None)

    def hints_in(self, run: Run, until: float = inf) -> int:
        return run.earlier_hints + sum(run.began <= when <= until for when in self.hint_times)

    def helped_before(self, moment: int) -> bool:
        return any(when <= moment for when in self.hint_times)

    def add_hint_times(self, moments: list[int]) -> None:
        """The first is kept however many follow, because it decides which finishes were made with help."""
        times = sorted(self.hint_times + moments)
        self.hint_times = times[:1] + times[1:][1 - MAX_HINT_TIMES :]

    def add_finish(self, finish: Finish) -> None:
        self._keep_if_better(finish.earned, finish.presses if finish.unaided else None, self.touched)
        self.history = [*self.history, finish]
        self.open_hints = sum(when > finish.ended for when in self.hint_times)

    def withdraw_from_race(self) -> None:
        self.history = [replace(each, raced=False) for each in self.history]

    def count_help(self, taken_in: "Result") -> None:
        """For the same person's other result: finishes made after the help there are no longer unaided."""
        spoilt = [each for each in self.history if each.unaided and taken_in.helped_before(each.ended)]
        history = [replace(each, unaided=False) if each in spoilt else each for each in self.history]
        if any(each.presses == self.best for each in spoilt):
            self.best = min((each.presses for each in history if each.unaided), default=None)
        self.history = history

    def absorb(self, other: "Result") -> None:
        """Takes in the same person's other result, once each has counted the other's help."""
        if not self.stars and not other.stars:
            self.hints += other.hints
        self._keep_if_better(other.earned, other.best, other.finished)
        self.open_hints += other.open_hints
        self.helped |= other.helped
        self.add_hint_times(other.hint_times)
        self.history = self.history + other.history
        self.touched = max(self.touched, other.touched)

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
            "hint_times": [from_microseconds(moment) for moment in self.hint_times],
            "finishes": [{"began": from_microseconds(each.began), **each.verdict} for each in self.history],
        }

    def _keep_if_better(self, earned: Earned, best: int | None, when: datetime | None) -> None:
        if earned.stars and earned.merit > self.earned.merit:
            self.stars, self.presses, self.hints = earned
        self.best = min(filter(None, (self.best, best)), default=None)
        self.finished = max(filter(None, (self.finished, when)), default=None)


def _contenders(finishes: list[Finish]) -> list[Finish]:
    raced = sorted((each for each in finishes if each.raced), key=lambda each: each.race_order)
    return [finish for finish in raced if not any(other.always_beats(finish) for other in raced)]
