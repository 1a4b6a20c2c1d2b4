"""Our own board text, which here may be larger than a tower, and may have more states and a pattern for a goal.

Every other form of text turns its cells into states, and reads a pattern, in the same way.
"""

import re
from collections.abc import Callable, Mapping, Sequence

from core.text import shorten
from core.translation import gettext, gettext_noop, thousands
from towers.rules import formats
from towers.rules.formats import Lines
from towers.rules.plan import WALL, PlanError
from towers.solver.problem import SETTINGS, ParsedProblem, Problem

Rows = Sequence[tuple[int, Sequence[str]]]  # each with the number of its line

SOUNDS_CLASSIC = "With no goal line, the goal is all lit; to put these lights out, as in Lights Out, add --classic."
_DIGITS = gettext_noop("with %(states)s states use the digits 0 to %(last)s, or else 1 to %(states)s")


def read_board_text(section: Lines, side: int) -> ParsedProblem:
    lines = [(number, text.lower().strip('",; \t')) for number, text in section if formats.bare(text)]
    if not lines or formats.starts_flip_id(lines[0][1]):
        return ParsedProblem(Problem.of(formats.read_lines(lines, side=side)), lines[0][0], is_flip=True)
    settings, goal = read_settings(lines)
    drawn = [(number, formats.bare(text)) for number, text in lines if ":" not in text]
    states = int(settings.get("states", 2))
    if "states" in settings or not drawn:
        formats.read_rows(lines, lambda cells, _: cells, side)  # for its checks of their lengths
        cells, first = from_digits(drawn + goal, states)
        rows, wanted = cells[: len(drawn)], cells[len(drawn) :]
    else:
        rows, settings = Problem.of(formats.read_lines(drawn, side=side)).rows, {"goal": "lit"} | settings
        wanted, first = translated(goal, {"0": "0", "1": "1", WALL: WALL}, lambda: "a goal’s digits are 0 and 1"), 0
    if goal:
        settings["goal"] = goal_pattern(rows, wanted, goal[0][0])
    problem = Problem(rows, settings.get("wiring", "plus"), settings.get("goal", "dark"), states=states)
    is_classic = all(text.startswith("wiring") or not formats.bare(text).strip("01") for _, text in lines)
    return ParsedProblem(problem, lines[0][0], first=first, remarks=(SOUNDS_CLASSIC,) if is_classic else ())


def read_settings(lines: Lines) -> tuple[dict[str, str], Lines]:
    """The settings, and the line of a goal that is a digit for each light, if there is one."""
    bare = [(number, formats.bare(text).lower()) for number, text in lines]
    pattern = [(number, text[5:]) for number, text in bare if re.fullmatch(r"goal:[\d#]+", text)][:1]
    goals = (*SETTINGS["goal"], *(text for _, text in pattern))
    return formats.read_settings(bare, {**SETTINGS, "goal": goals}), pattern


def from_digits(rows: Rows, states: int, holes: str = WALL) -> tuple[tuple[str, ...], int]:
    """The rows counted from 0, and their lowest digit as written. With N states that is 1 if there is an N and no 0."""
    digits = {cell for _, row in rows for cell in row}
    first = int(str(states) in digits and "0" not in digits)
    meanings = {str(state + first): str(state) for state in range(states)} | {holes: holes}
    facts = {"states": states, "last": states - 1}
    return translated(rows, meanings, lambda: gettext(_DIGITS) % facts), first


def translated(rows: Rows, meanings: Mapping[str, str], advice: Callable[[], str]) -> tuple[str, ...]:
    for number, row in rows:
        if stray := next((cell for cell in row if cell not in meanings), None):
            cause = gettext("“%(mark)s” is no cell; %(advice)s")
            raise PlanError(cause % {"mark": shorten(stray), "advice": advice()}, number)
    return tuple("".join(meanings[cell] for cell in row) for _, row in rows)


def goal_pattern(board: Sequence[str], goal: Sequence[str], line: int) -> str:
    """A digit for each light. A goal on one line may leave the holes out."""
    shape, wanted = ([re.sub(r"\d", "0", row) for row in rows] for rows in (board, goal))
    cells = "".join(shape)
    if wanted not in (shape, [cells], [cells.replace(WALL, "")]):
        cause = gettext("the goal does not match the board, which has %(count)s lights")
        raise PlanError(cause % {"count": thousands(cells.count("0"))}, line)
    return "".join(goal).replace(WALL, "")
