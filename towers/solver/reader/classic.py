"""Classic text, stage by stage: from a section's lines to its puzzles, with notes of what was left out or guessed."""

import re
from collections.abc import Mapping
from dataclasses import replace

from core.text import join_with_and
from core.translation import gettext, thousands
from towers.rules.formats import Lines
from towers.rules.plan import WALL, PlanError
from towers.solver.problem import ParsedProblem, Problem
from towers.solver.reader import marks, words
from towers.solver.reader.drawings import read_drawings
from towers.solver.reader.layout import Block, find_boards
from towers.solver.reader.lines import Line, split_comments, without_margins
from towers.solver.reader.literals import read_literals
from towers.solver.reader.words import Settings

_SHARED = {"states", "goal", "wiring", "on", "off"}  # by the boards of a section


def read_classic(
    section: Lines, on: str, defaults: Mapping[str, str], key: Settings, is_alone: bool
) -> list[ParsedProblem]:
    """`key` has the marks that earlier sections named, and gains those that this one names."""
    section, comments = split_comments(without_margins(section))
    source, usual = "\n".join(text for _, text in section), int(defaults.get("states", 2))
    lines = list(read_literals(source, section[0][0], comments))
    # Labels are told from cells by the number of states, which is thus needed before any words are understood.
    lines = read_drawings(lines, max(map(int, re.findall(r"(?i)states\W{1,9}([2-6])\b", source)), default=usual))
    lines = marks.with_plain_marks([words.understood(line) for line in lines])
    comments = [words.understood(line) for line in comments]
    prose = sorted((line for line in (*lines, *comments) if not line.rows), key=lambda line: line.number)

    found, said = marks.find_marks(lines), [line.settings for line in (*lines, *comments)]
    on = on if is_alone or marks.is_about(on, found) else ""
    is_digits = "".join(found[:2]).replace(WALL, "").isdigit() and not (on or any("on" in each for each in said))
    usual = usual if is_digits else 2
    states = max((int(each["states"]) for each in said if "states" in each), default=usual)
    lights = marks.lights_among(found, states)
    cells = {*lights, WALL} if WALL in found else set(lights)
    words.check_no_key(prose, cells)
    try:
        boards, footer = find_boards(lines, cells)
    except PlanError as error:
        raise PlanError(f"{error.cause}. {marks.advice(found, states)}", error.line) from None

    shared = _shared_settings(prose, boards)
    if shared and not boards:
        line = next(line.number for line in prose if line.settings.keys() & _SHARED)
        raise PlanError(gettext("there is no board here for this setting"), line)
    if named := _key_in(shared):
        key.clear()
        key.update(named)
    shared = {"states": str(usual)} | {state: mark for state, mark in key.items() if mark in cells} | shared
    left_out = _left_out([line for line in (*lines, *comments) if not set(line.cells or "?") <= cells], boards)
    problems = [_puzzle(board, goal, shared, defaults, lights, on) for board, goal in _with_goals(boards, footer)]
    return [replace(each, remarks=each.remarks + left_out) for each in problems]


def _key_in(settings: Settings) -> Settings:
    return {name: mark for name, mark in settings.items() if name in ("on", "off")}


def _shared_settings(prose: list[Line], boards: list[Block]) -> Settings:
    """A setting holds for the whole section, so one that seems to belong to one board of several is in doubt."""
    shared: Settings = {}
    boards = [board for board in boards if not board.role]
    start = next((line.number for line in prose if boards and boards[-1].title and line.title == boards[0].title), 0)
    for line in prose:
        for name in sorted(line.settings.keys() & _SHARED):
            if name not in shared and len(boards) > 1:
                is_under_title = 0 < start < line.number and name == "goal" and name not in boards[-1].settings
                if (is_under_title or boards[0].line <= line.number) and line.number <= boards[-1].line:
                    cause = gettext("this may hold for one board or all; put a line of --- between them")
                    raise PlanError(cause, line.number)
            words.add_setting(shared, name, line.settings[name], line.number)
    return shared


def _with_goals(blocks: list[Block], footer: list[Line]) -> list[tuple[Block, Block | None]]:
    """Each board with the one that is its goal. Goals all follow their boards, or all come first."""
    doubts = [Line(each.line, each.title) for each in blocks[1:] if not each.role and words.hints_at_role(each.title)]
    if doubts := doubts + [line for line in footer if "role" in line.settings]:
        raise words.not_understood(doubts[0])
    blocks = [block for block in blocks if block.role != "answer"]
    if not any(block.role for block in blocks):
        return [(block, None) for block in blocks]
    boards, goals = (blocks[1::2], blocks[::2]) if blocks[0].role else (blocks[::2], blocks[1::2])
    if len(boards) != len(goals) or any(block.role for block in boards) or not all(block.role for block in goals):
        line = next(block.line for block in blocks if block.role)
        raise PlanError(gettext("this is read as a goal, but not each board has one goal beside it"), line)
    return list(zip(boards, goals, strict=True))


def _puzzle(
    board: Block, goal: Block | None, shared: Settings, defaults: Mapping[str, str], lights: list[str], on: str
) -> ParsedProblem:
    settings, off, first = shared | board.settings, "", 0
    states, wanted = int(settings["states"]), settings.get("goal", "")
    if goal and wanted:
        raise PlanError(gettext("the goal is already set to %(goal)s") % {"goal": wanted}, goal.line)
    rows = board.rows
    if goal:
        rows = rows + goal.rows
    elif wanted.startswith("all "):  # its mark becomes a state along with the board's
        rows = [*rows, (board.line, (wanted.removeprefix("all "),))]
    key = {"on": on} if on else _key_in(settings)
    if len(lights) > 2 and key not in ({}, {"off": "0"}):
        raise PlanError(gettext("on and off are for a board with two states"), board.line)
    if len(lights) > 2 or (not key and "2" in lights and set(lights) <= {"1", "2"}):
        cells, first = marks.from_digits(rows, states)
    else:
        on, off = marks.on_and_off(lights, key, board.line)
        cells = marks.from_marks(rows, on, off, lights)
    start, end = cells[: len(board.rows)], cells[len(board.rows) :]
    if goal:
        wanted = marks.goal_pattern(start, end, goal.line)
    elif end:
        wanted = end[0] * len("".join(start).replace(WALL, ""))
    usual = "dark" if states > 2 and defaults.get("goal") == "lit" else defaults.get("goal", "dark")
    problem = Problem(start, settings.get("wiring", defaults.get("wiring", "plus")), wanted or usual, states=states)
    remarks = (gettext("“#” is read as a hole."),) if states == 2 and WALL in "".join(start) else ()
    parsed = ParsedProblem(problem, board.line, board.title, on, off, first=first, names_goal=bool(wanted))
    return replace(parsed, guess=board.guess, remarks=remarks)


def _left_out(lines: list[Line], boards: list[Block]) -> tuple[str, ...]:
    titles = {"", *(board.title for board in boards)}
    remarks = [(line.number, line.title) for line in lines if line.is_remark and line.title not in titles]
    remarks += [(board.line, board.title) for board in boards if board.role == "answer"]
    named = [gettext("“%(text)s” (line %(line)s)") % {"text": text, "line": at} for at, text in sorted(remarks)[:3]]
    more = [gettext("%(count)s more") % {"count": thousands(len(remarks) - 3)}] if len(remarks) > 3 else []
    return (gettext("Left out: %(remarks)s.") % {"remarks": join_with_and(named + more)},) if named else ()
