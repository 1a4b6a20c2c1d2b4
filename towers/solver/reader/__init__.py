"""Reading puzzles from text. Every character is a cell, structure, a setting or a harmless remark, or it is refused.

This module cuts the text into sections, and `fixed` reads those in a fixed form. Any other is classic text, which
`classic` takes through `lines` (margins, comments, cells), `literals` (code), `drawings` (frames, labels), `words`
(settings, remarks), `marks` (which symbols are cells) and `layout` (rows into boards).
"""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby

from core.translation import gettext
from towers.rules.formats import Lines, bare, split_plans
from towers.rules.plan import PlanError
from towers.solver.problem import LARGEST_SIDE, ParsedProblem, Problem
from towers.solver.reader import fixed
from towers.solver.reader.classic import read_classic
from towers.solver.reader.drawings import split_name
from towers.solver.reader.lines import END, PADDING, cells_in, is_words, plain_lines, read_line
from towers.solver.reader.marks import EXAMPLE, WhichIsOnError

__all__ = ["WhichIsOnError", "read_sections", "read_text"]

_RULE = re.compile(r"([-=~_*])\1{2,}+")
_HOLDS_PUZZLE = re.compile(r"[\[{]|lights\W*:|[:#]\w{5}|://", re.IGNORECASE)


def read_text(
    text: str, on: str = "", defaults: Mapping[str, str] = {}, side: int = LARGEST_SIDE
) -> list[ParsedProblem]:
    """`defaults` hold for grids unless the text has its own. Raises PlanError, which may be a WhichIsOnError."""
    problems = []
    for each in read_sections(text, on, defaults, side):
        if isinstance(each, PlanError):
            raise each
        problems.append(each)
    return problems


def read_sections(
    text: str, on: str = "", defaults: Mapping[str, str] = {}, side: int = LARGEST_SIDE, classic: bool = True
) -> Iterator[ParsedProblem | PlanError]:
    """Yields each problem, or a faulty section's error. Without `classic`, grids are in our own board text."""
    lines, on = plain_lines(text), plain_lines(on)[0][1].strip()
    if classic:
        sections = _split_sections(lines)
    else:
        sections = [lines[plan[0][0] - 1 : plan[-1][0]] if plan else lines for plan in split_plans(text)]
    key: dict[str, str] = {}
    for section in sections:
        try:
            if fixed.is_list(section):
                yield from fixed.read_lists(section)
                continue
            problems, rest = fixed.take_flip_games(section, side)
            if classic and rest:
                problems += read_classic(rest, on, defaults, key, is_alone=len(sections) == 1)
            elif not problems or any(bare(line) for _, line in rest):
                problems.append(fixed.read_board_text(rest, side))
            if not problems:
                raise PlanError(gettext("there is no board here") + ". " + gettext(EXAMPLE), section[0][0])
            for each in problems:
                assert isinstance(each.problem, Problem)
                each.problem.check(each.line, side)
            yield from sorted(problems, key=lambda each: each.line)
        except PlanError as error:
            yield error


def _split_sections(lines: Lines) -> list[Lines]:
    """A title or a count stays with the boards beside it. Any other rule than --- only ends a board."""
    _check_bulk(lines)
    written = [(number, inner) for number, text in lines if (inner := text.strip(PADDING))]
    rules = _rules(written)
    rows = [text for number, text in written if number not in rules and not is_words(text)]
    is_table = len(rules) >= len(rows) - 1 > 1 and {len(cells_in(row)) for row in rows} == {len(rows)}
    sections: list[Lines] = [[]]
    has_puzzle = False
    for number, text in lines:
        if rules.get(number) == "---" and has_puzzle and not is_table:
            sections.append([])
            has_puzzle = False
        sections[-1].append((number, END.text if number in rules else text))
        has_puzzle = has_puzzle or (number not in rules and _holds_puzzle(text))
    if len(sections) > 1 and not has_puzzle:
        sections[-2:] = [sections[-2] + sections[-1]]
    return sections


def _check_bulk(lines: Lines) -> None:
    """Reading takes seconds for each megabyte, so what is plainly too large is refused first."""
    wide = 0  # lines in a run
    for number, text in lines:
        cells = bare(text)
        wide = wide + 1 if len(cells) > LARGEST_SIDE and len(set(cells) - set("[]{}|")) <= 2 else 0
        if wide > LARGEST_SIDE or (wide and len(cells) > LARGEST_SIDE**2 and len(set(cells)) <= 2):
            cause = gettext("the board is larger than %(side)s×%(side)s")
            raise PlanError(cause % {"side": LARGEST_SIDE}, number - wide + 1)


def _holds_puzzle(text: str) -> bool:
    line = split_name(read_line(0, text))[-1]
    return bool(_HOLDS_PUZZLE.search(text) or (line.rows and not re.fullmatch(r"[\s,;]*[1-9]?[\s,;]*", text)))


def _rules(written: Lines) -> dict[int, str]:
    """A line of one mark is a row if it fits the rows beside it."""
    runs = [list(run) for _, run in groupby(written, lambda line: (len(line[1]), is_words(line[1])))]
    marks = [set("".join(text for _, text in run if not _RULE.fullmatch(text)).lower()) for run in runs]
    rules = {}
    for at, run in enumerate(runs):
        for number, text in (line for line in run if _RULE.fullmatch(line[1])):
            most_marks = 3 if {text[0], "#"} <= marks[at] else 2  # a third is a hole
            is_row = len(run) > 1 and len(marks[at] | {text[0]}) <= most_marks
            beside = [other for other in (at - 1, at + 1) if 0 <= other < len(runs) and len(marks[other]) <= 2]
            shapes = [(len(runs[other]), len(runs[other][0][1])) for other in beside if text[0] in marks[other]]
            is_faulty = any(_may_be_row(text, *shape) for shape in shapes)
            if not is_row and not is_faulty:
                rules[number] = text
    return rules


def _may_be_row(rule: str, height: int, width: int) -> bool:
    """Whether a rule in a board's own mark may be a row of the wrong length. Our own --- gets more credit."""
    is_near, is_oblong = abs(len(rule) - width) == 1, height != width
    return (is_near and is_oblong) if rule == "---" else (height > 1 and (is_near or is_oblong))
