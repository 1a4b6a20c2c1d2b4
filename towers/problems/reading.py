"""A problem with how it was read, so that a misreading can be seen."""

from dataclasses import dataclass

from core.text import counted
from towers.problems.problem import GOAL_NAMES, Problem
from towers.rules.plan import CUSTOM


@dataclass(frozen=True)
class Reading:
    problem: Problem
    line: int = 1
    name: str = ""
    on: str = ""  # the marks that stood for a light that is on, and off, where the text had any
    off: str = ""
    is_flip: bool = False
    note: str = ""  # a guess made while reading, which the user should be told about

    @property
    def sentence(self) -> str:
        """The reading in words, such as "5×5, X is on, all off wanted"."""
        problem = self.problem
        words = [size_in_words(problem)]
        if self.is_flip:
            words.append("from Flip")
        if problem.states > 2:
            words.append(f"{problem.states} states")
        elif self.on or self.off:
            words.append(f"{self.on} is on" if self.on else f"{self.off} is off")
        if problem.wiring != "plus":
            words.append("its own wiring" if problem.wiring == CUSTOM else f"{problem.wiring} wiring")
        return ", ".join([*words, f"{GOAL_NAMES[problem.goal]} wanted"])


def size_in_words(problem: Problem) -> str:
    # People differ on which comes first in 4×6.
    if problem.height == problem.width:
        return f"{problem.height}×{problem.width}"
    return f"{counted(problem.height, 'row')} of {problem.width}"
