"""From cells to states, the same way in every form of text."""

import re
from collections.abc import Mapping, Sequence

from core.text import shorten
from towers.rules.plan import WALL, PlanError

Rows = Sequence[tuple[int, Sequence[str]]]  # each with the number of its line


def first_digit(rows: Rows, states: int) -> int:
    """With N states, they are counted from 1 if there is an N and no 0."""
    return int(any(str(states) in row for _, row in rows) and not any("0" in row for _, row in rows))


def from_digits(rows: Rows, states: int, first: int, holes: str = WALL) -> tuple[str, ...]:
    meanings = {str(state + first): str(state) for state in range(states)} | {holes: holes}
    return translated(rows, meanings, f"with {states} states use the digits 0 to {states - 1}, or else 1 to {states}")


def translated(rows: Rows, meanings: Mapping[str, str], advice: str) -> tuple[str, ...]:
    for number, row in rows:
        if stray := next((cell for cell in row if cell not in meanings), None):
            raise PlanError(f"“{shorten(stray)}” is no cell; {advice}", number)
    return tuple("".join(meanings[cell] for cell in row) for _, row in rows)


def goal_pattern(board: Sequence[str], goal: Sequence[str], line: int) -> str:
    """A digit for each light. A goal on one line may leave the holes out."""
    shape, wanted = ([re.sub(r"\d", "0", row) for row in rows] for rows in (board, goal))
    cells = "".join(shape)
    if wanted not in (shape, [cells], [cells.replace(WALL, "")]):
        raise PlanError(f"the goal does not match the board, which has {cells.count('0'):,} lights", line)
    return "".join(goal).replace(WALL, "")
