"""The two pictures on the page: the board to tap, and the answer to step through."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from core.text import join_with_and
from towers.diagram import Paintable, Squares, step_at
from towers.problems.problem import Problem
from towers.rules.wiring import Place
from towers.solver.verdict import Verdict

_HOW_OFTEN = {1: "", 2: " (twice)", 3: " (3 times)", 4: " (4 times)", 5: " (5 times)"}


def state_names(problem: Problem) -> list[str]:
    return ["off", "on"] if problem.states == 2 else [str(state) for state in range(problem.states)]


def editor_squares(problem: Problem, latest: Place) -> Squares:
    names = state_names(problem)
    squares = [
        Paintable(step_at(place), str(value), f"{_place_name(place)}: {names[value]}", place == latest)
        for place, value in zip(problem.places, problem.values, strict=True)
    ]
    return _numbered(problem, squares)


@dataclass(frozen=True)
class Light:
    cell: str
    state: str
    label: str
    presses: int  # how many presses it still needs
    weight: int  # its weight in the proof that there is no solution
    is_next: bool


class Walkthrough:
    """The answer's picture after some of its presses."""

    def __init__(self, problem: Problem, verdict: Verdict, step: int) -> None:
        self.problem, self.verdict, self.presses = problem, verdict, verdict.presses
        self.step = min(step, len(self.presses))

    @property
    def squares(self) -> Squares:
        problem, names, lights = self.problem, state_names(self.problem), []
        left = Counter(self.presses[self.step :])
        weights = self.verdict.proof.weights if self.verdict.proof else bytes(problem.windows)
        # At the end the picture stays on the last press.
        next_cell = self.presses[min(self.step, len(self.presses) - 1)] if self.presses else 0
        for cell, value in enumerate(problem.after(self.presses[: self.step])):
            label = names[value]
            if left[cell]:
                label += ", to press"
            if weights[cell]:
                label += ", ringed" if problem.states == 2 else f", ringed with {weights[cell]}"
            lights.append(Light(str(cell), str(value), label, left[cell], weights[cell], cell == next_cell))
        return _numbered(problem, lights)

    @property
    def instructions(self) -> list[str]:
        """A sentence for each press, and one for the end."""
        places = (_place_name(self.problem.places[cell]) for cell in self.presses)
        steps = [f"{number} of {len(self.presses)}: press {place}" for number, place in enumerate(places, 1)]
        return [*steps, "That was the last press. Done!"]

    @property
    def instruction(self) -> str:
        return self.instructions[self.step]

    @property
    def is_over(self) -> bool:
        return self.step == len(self.presses)

    @property
    def by_row(self) -> list[tuple[int, str]]:
        """Each row with a press in it, and the columns in words."""
        times = Counter(self.problem.places[cell] for cell in self.presses)
        rows = []
        for row, places in groupby(times, key=lambda place: place[0]):
            columns = [f"{c + 1}{_HOW_OFTEN[times[r, c]]}" for r, c in places]
            rows.append((row + 1, f"{'column' if len(columns) == 1 else 'columns'} {join_with_and(columns)}"))
        return rows

    @property
    def for_script(self) -> str:
        reach = {cell: self.problem.reach(cell) for cell in dict.fromkeys(self.presses)}
        steps = {"presses": self.presses, "reach": reach, "instructions": self.instructions}
        return json.dumps({"start": list(self.problem.values), **steps}, separators=(",", ":"))


def _numbered(problem: Problem, squares: Sequence[object]) -> Squares:
    return Squares(squares, range(1, problem.height + 1), shows_digits=problem.states > 2)


def _place_name(place: Place) -> str:
    return f"row {place[0] + 1}, column {place[1] + 1}"
