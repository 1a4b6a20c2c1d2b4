"""Cutting classic text at each line of ---, and telling ruled lines from rows that are all one mark."""

import re
from itertools import groupby

from core.translation import gettext
from towers.rules.formats import Lines, bare
from towers.rules.plan import PlanError
from towers.solver.problem import LARGEST_SIDE
from towers.solver.reader.cells import cells_in, read_line
from towers.solver.reader.drawings import split_name
from towers.solver.reader.lines import END, is_words

_RULE = re.compile(r"([-=~_*])\1{2,}+")
_HOLDS_PUZZLE = re.compile(r"[\[{]|lights\W*:|[:#]\w{5}|://", re.IGNORECASE)


def split_sections(lines: Lines) -> list[Lines]:
    """A title or a count stays with the boards beside it. Any other rule than --- only ends a board."""
    _check_bulk(lines)
    written = [(number, inner) for number, text in lines if (inner := text.strip('",; \t'))]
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
            is_row = len(run) > 1 and len(marks[at] | {text[0]}) <= 2 + (text[0] in marks[at] and "#" in marks[at])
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
