"""Reading Lights Out boards as people write them elsewhere.

`lines` takes away row labels and code, and splits what is left into cells. `marks` finds the two marks that are the
lights. `layout` gathers the rows into boards, and passes over a line only if it cannot be a mistyped row.
"""

import re
from collections.abc import Mapping
from string import digits

from towers.rules import formats
from towers.rules.plan import PlanError
from towers.solver.classic.layout import Block, find_boards, split_sections
from towers.solver.classic.lines import Line, plain_lines, read_lines, without_labels
from towers.solver.classic.marks import find_marks, on_and_off, on_by_legend, with_blanks_filled, with_plain_marks
from towers.solver.problem import DIGITS, LARGEST_SIDE, SETTINGS, STATES, ParsedProblem, Problem, read_board_text

MAX_LINES = 100_000
_MOST_STATES = f"The most is {max(STATES)} states, which are the digits 0 to {max(STATES) - 1}"
_PUNCTUATION = re.compile(r"""[\s,;|"'\[\](){}\ufe0f]+""")
_SETTING = re.compile(rf"""[\s"]*({"|".join(SETTINGS)})[\s,;"]*:[\s,;"]*\w""", re.IGNORECASE)


def split_text(text: str, states: int = 2) -> list[list[Line]]:
    """Splits text into one or more sections, each with its own settings and marks. Raises PlanError."""
    _check_bulk(text.split("\n"))
    lines = with_blanks_filled(plain_lines(text))
    if any((found := _SETTING.match(line)) and found[1].lower() == "states" for line in lines):
        states = max(STATES)
    lines = without_labels(lines, states)
    return split_sections(list(read_lines(lines)))


def _check_bulk(lines: list[str]) -> None:
    """Reading takes seconds for each megabyte, so what is plainly too large is refused first."""
    if len(lines) > MAX_LINES:
        raise PlanError(f"the text has more than {MAX_LINES:,} lines; give a part of it at a time")
    long_lines = 0
    for number, line in enumerate(lines, 1):
        cells = _PUNCTUATION.sub("", line)
        long_lines = long_lines + 1 if len(cells) > LARGEST_SIDE and len(set(cells)) <= 2 else 0
        if long_lines > LARGEST_SIDE:
            raise PlanError(f"the board is larger than {LARGEST_SIDE}×{LARGEST_SIDE}", number - LARGEST_SIDE)


def read_section(
    lines: list[Line], on: str = "", defaults: Mapping[str, str] = {}, flip_side: int = LARGEST_SIDE
) -> list[ParsedProblem]:
    """`defaults` are settings that hold unless the text has its own. Raises PlanError, and WhichIsOnError."""
    ids, lines = _take_flip_ids(lines)
    boards = [read_board_text(each, flip_side) for each in ids]
    if not ids or not all(line.is_words for line in lines):
        boards += _read_boards(lines, on, defaults)
    return sorted(boards, key=lambda board: board.line)


def _read_boards(lines: list[Line], on: str, defaults: Mapping[str, str]) -> list[ParsedProblem]:
    setting_lines = [(line.number, line.text.lower()) for line in lines if _SETTING.match(line.text)]
    named = formats.read_settings(setting_lines, SETTINGS)
    settings = {**defaults, **named}
    lines = [line for line in lines if not _SETTING.match(line.text)]
    states = int(settings.get("states", 2))
    if states > 2 and settings.get("goal") == "lit" and "goal" not in named:
        settings["goal"] = "dark"  # only two states have "all on"
    marks, blocks = _find_boards(lines, states)
    if states > 2:
        lit, dark, as_digit = "", "", {mark: mark for mark in marks}
    else:
        lit, dark = on_and_off(marks, plain_lines(on)[0].strip() or on_by_legend(lines, marks), blocks[0].line)
        as_digit = {dark: "0", lit: "1"}
    boards = []
    for block in blocks:
        rows = tuple("".join(as_digit[mark] for mark in row) for row in block.rows)
        problem = Problem.with_settings(rows, settings)
        boards.append(ParsedProblem(problem, block.line, block.name, lit, dark, notes=(block.guess,) if block.guess else ()))
    return boards


def _take_flip_ids(lines: list[Line]) -> tuple[list[formats.Lines], list[Line]]:
    """Each ID with the lines that it is wrapped over, and the other lines."""
    ids: list[formats.Lines] = []
    others: list[Line] = []
    for line in lines:
        if line.is_flip_id:
            ids.append([(line.number, line.bare)])
        elif ids and re.fullmatch("[0-9a-fA-F,]+", line.bare) and (line.marks - {"0", "1"} or not line.gap):
            ids[-1].append((line.number, line.bare))
        else:
            others.append(line)
    return ids, others


def _find_boards(lines: list[Line], states: int) -> tuple[frozenset[str], list[Block]]:
    try:
        if states > 2:
            marks = frozenset(DIGITS[:states])
        else:
            lines = with_plain_marks(lines)
            marks = find_marks(lines)
        if not marks or not (blocks := find_boards(lines, marks)):
            raise PlanError("there is no board here", lines[0].number if lines else None)
    except PlanError as error:
        raise PlanError(f"{error.cause}. {_example(lines, states)}", error.line) from None
    return marks, blocks


def _example(lines: list[Line], states: int) -> str:
    if states > 2:
        example = f"With {states} states, write each row on a line as digits from 0 to {states - 1}, such as 0120"
        return f"{example}. {_MOST_STATES}"
    marks = {mark for line in lines if line.width > 2 for mark in line.marks}
    example = "Write each row on a line, with one mark for on and one for off, such as X-X-- or 1 0 1 0 0"
    if len(marks) > 2 and marks <= set(DIGITS):
        return f"{example}. For more than two states, add a line “states: {int(max(marks)) + 1}”"
    if len(marks) > 2 and marks <= set(digits):
        return f"{example}. {_MOST_STATES}"
    return example
