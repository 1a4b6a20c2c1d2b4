"""Our own board text, which here may be larger than a tower, and may have more states and a pattern for a goal."""

import re
from dataclasses import replace

from towers.rules import formats
from towers.rules.formats import Lines
from towers.solver.problem import SETTINGS, ParsedProblem, Problem
from towers.solver.reader.marks import from_zero, goal_pattern

SOUNDS_CLASSIC = "With no goal line, the goal is all lit; to put these lights out, as in Lights Out, add --classic."


def read_board_text(section: Lines, side: int) -> ParsedProblem:
    lines = [(number, text.lower().strip('",; \t')) for number, text in section if formats.bare(text)]
    if not lines or formats.starts_flip_id(lines[0][1]):
        return ParsedProblem(Problem.of(formats.read_lines(lines, side=side)), lines[0][0], is_flip=True)
    settings, goal = read_settings(lines)
    drawn = [(number, formats.bare(text)) for number, text in lines if ":" not in text]
    if "states" in settings or not drawn:
        formats.read_rows(lines, lambda cells, _: cells, side)
    else:
        rows = Problem.of(formats.read_lines(drawn, side=side)).rows
        settings = {"goal": "lit"} | settings
    if "states" in settings:
        digits, first = from_zero([*drawn, *goal], int(settings["states"]))
        rows = tuple(digits[: len(drawn)])
    else:
        digits, first = from_zero([(0, "0"), *goal], 2)
    problem = Problem.with_settings(rows, settings)
    if goal:
        problem = replace(problem, goal=goal_pattern(rows, digits[-1:], goal[0][0]))
    is_classic = all(text.startswith("wiring") or not formats.bare(text).strip("01") for _, text in lines)
    return ParsedProblem(problem, lines[0][0], first=first, notes=(SOUNDS_CLASSIC,) if is_classic else ())


def read_settings(lines: Lines, choices: formats.Choices = SETTINGS) -> tuple[dict[str, str], Lines]:
    """The settings, and the line of a goal that is a digit for each light, if there is one."""
    bare = [(number, formats.bare(text).lower()) for number, text in lines]
    patterns = [(number, text[5:]) for number, text in bare if re.fullmatch(r"goal:[\d#]+", text)][:1]
    return formats.read_settings(
        bare, {**choices, "goal": (*choices["goal"], *(text for _, text in patterns))}
    ), patterns
