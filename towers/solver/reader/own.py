"""Our own board text, which here may be larger than a tower, and may have more states and a pattern for a goal."""

import re

from towers.rules import formats
from towers.rules.formats import Lines
from towers.solver.problem import SETTINGS, ParsedProblem, Problem
from towers.solver.reader.states import first_digit, from_digits, goal_pattern

SOUNDS_CLASSIC = "With no goal line, the goal is all lit; to put these lights out, as in Lights Out, add --classic."


def read_board_text(section: Lines, side: int) -> ParsedProblem:
    lines = [(number, text.lower().strip('",; \t')) for number, text in section if formats.bare(text)]
    if not lines or formats.starts_flip_id(lines[0][1]):
        return ParsedProblem(Problem.of(formats.read_lines(lines, side=side)), lines[0][0], is_flip=True)
    settings, goal = read_settings(lines)
    drawn = [(number, formats.bare(text)) for number, text in lines if ":" not in text]
    states, first = int(settings.get("states", 2)), 0
    if "states" in settings or not drawn:
        formats.read_rows(lines, lambda cells, _: cells, side)  # for its checks of their lengths
        rows = from_digits(drawn, states, first := first_digit(drawn + goal, states))
    else:
        rows, settings = Problem.of(formats.read_lines(drawn, side=side)).rows, {"goal": "lit"} | settings
    if goal:
        settings["goal"] = goal_pattern(rows, from_digits(goal, states, first), goal[0][0])
    problem = Problem.with_settings(rows, settings)
    is_classic = all(text.startswith("wiring") or not formats.bare(text).strip("01") for _, text in lines)
    return ParsedProblem(problem, lines[0][0], first=first, notes=(SOUNDS_CLASSIC,) if is_classic else ())


def read_settings(lines: Lines) -> tuple[dict[str, str], Lines]:
    """The settings, and the line of a goal that is a digit for each light, if there is one."""
    bare = [(number, formats.bare(text).lower()) for number, text in lines]
    pattern = [(number, text[5:]) for number, text in bare if re.fullmatch(r"goal:[\d#]+", text)][:1]
    goals = (*SETTINGS["goal"], *(text for _, text in pattern))
    return formats.read_settings(bare, {**SETTINGS, "goal": goals}), pattern
