"""Classic text, stage by stage: from a section's lines to its puzzles, with notes of what was left out or guessed."""

import re
from collections.abc import Mapping
from dataclasses import replace

from core.text import join_with_and
from towers.rules.formats import Lines
from towers.rules.plan import PlanError
from towers.solver.problem import ParsedProblem, Problem
from towers.solver.reader.drawings import read_drawings
from towers.solver.reader.layout import Block, find_boards
from towers.solver.reader.lines import Line, split_comments, without_margins
from towers.solver.reader.literals import read_literals
from towers.solver.reader.marks import advice, as_digits, goal_pattern, with_marks
from towers.solver.reader.words import Settings, add_setting, check_no_key, understand

_SHARED = {"states", "goal", "wiring", "usual wiring", "on", "off"}  # by the boards of a section


def read_classic(section: Lines, on: str, defaults: Mapping[str, str], key: Settings) -> list[ParsedProblem]:
    """`key` has the marks that earlier sections named, and gains those that this one names."""
    section, comments = split_comments(without_margins(section))
    source, states = "\n".join(text for _, text in section), int(defaults.get("states", 2))
    lines = list(read_literals(source, section[0][0], comments))
    lines = read_drawings(lines, max(map(int, re.findall(r"(?i)states\W{1,9}([2-6])\b", source)), default=states))
    lines, comments = ([_understood(line) for line in each] for each in (lines, comments))
    named = max(int(line.settings.get("states", 0)) for line in [Line(0, ""), *lines, *comments])
    lines, marks, states = with_marks(lines, named, states)
    words = [line for line in (*lines, *comments) if line.text.strip() and not set(line.cells or [""]) <= set(marks)]
    check_no_key(words, marks)
    try:
        blocks = find_boards(lines, set(marks))
    except PlanError as error:
        raise PlanError(f"{error.cause}. {advice(lines, states)}", error.line) from None
    shared = _shared_settings([line for line in words if not line.rows], blocks)
    key = key.update({name: shared[name] for name in ("on", "off") if name in shared}) or key
    inherited = {name: mark for name, mark in key.items() if mark in marks}
    problems = []
    for board, goal in _with_goals(blocks):
        settings = {"states": str(2 if named else states)} | inherited | shared | board.settings
        problems.append(_problem(board, goal, settings | ({"chosen": on} if on else {}), defaults, marks, states))
    notes = _left_out(words, blocks)
    return [replace(each, notes=each.notes + notes) for each in problems]


def _understood(line: Line) -> Line:
    return line if line.rows or line.settings or not line.text.strip() else replace(line, settings=understand(line))


def _shared_settings(words: list[Line], blocks: list[Block]) -> Settings:
    """A setting holds for the whole section, so one that first appears between two boards is in doubt."""
    shared: Settings = {}
    for line in sorted(words, key=lambda line: line.number):
        for name in sorted(line.settings.keys() & _SHARED):
            if name not in shared and len(blocks) > 1 and blocks[0].line <= line.number <= blocks[-1].line:
                raise PlanError("this may hold for one board or for all; put a line of --- between them", line.number)
            add_setting(shared, name, line.settings[name], line.number)
    return shared


def _with_goals(blocks: list[Block]) -> list[tuple[Block, Block | None]]:
    """Each board with the one that is its goal. Goals all follow their boards, or all come first."""
    blocks = [block for block in blocks if block.role != "answer"]
    if all(block.role != "goal" for block in blocks):
        return [(block, None) for block in blocks]
    boards, goals = (blocks[1::2], blocks[::2]) if blocks[0].role else (blocks[::2], blocks[1::2])
    if len(boards) != len(goals) or any(block.role for block in boards) or not all(block.role for block in goals):
        line = next(block.line for block in blocks if block.role)
        raise PlanError("this is read as a goal, but not each board has one goal beside it", line)
    return list(zip(boards, goals, strict=True))


def _problem(
    board: Block, goal: Block | None, settings: Settings, defaults: Mapping[str, str], marks: list[str], states: int
) -> ParsedProblem:
    wanted = goal.rows if goal else []
    if goal and "goal" in settings:
        raise PlanError(f"the goal is already set to {settings['goal']}", goal.line)
    if settings.get("goal", "").startswith("all "):
        wanted = [
            (number, tuple(c if c == "#" not in marks[:2] else settings["goal"][4:] for c in row))
            for number, row in board.rows
        ]
    digits, reading = as_digits([*board.rows, *wanted], marks, settings, states > 2)
    rows, count = tuple(digits[: len(board.rows)]), int(settings["states"])
    usual = "dark" if count > 2 and defaults.get("goal") == "lit" else defaults.get("goal", "dark")
    pattern = goal_pattern(rows, digits[len(rows) :], wanted[0][0]) if wanted else settings.get("goal", usual)
    wiring = settings.get("wiring") or settings.get("usual wiring") or defaults.get("wiring", "plus")
    notes = [board.guess, "“#” is read as a hole." if count == 2 and "#" in "".join(rows) else ""]
    problem = Problem(rows, wiring, pattern, states=count)
    return replace(reading(problem), line=board.line, name=board.title, notes=tuple(filter(None, notes)))


def _left_out(words: list[Line], blocks: list[Block]) -> tuple[str, ...]:
    titles = {block.title for block in blocks}
    remarks = [(line.number, line.title) for line in words if not line.size and not line.settings.keys() - {"left out"}]
    remarks = [each for each in remarks if each[1] and each[1] not in titles]
    remarks += [(block.line, block.title) for block in blocks if block.role == "answer"]
    named = [f"“{text}” (line {number})" for number, text in sorted(remarks)[:3]]
    return (
        (f"Left out: {join_with_and(named + [f'{len(remarks) - 3:,} more'] * (len(remarks) > 3))}.",) if named else ()
    )
