"""Taking away the numbers or letters that stand beside a board's rows and above its columns."""

import re
from collections.abc import Iterator
from itertools import islice
from string import ascii_lowercase
from typing import NamedTuple

from towers.problems.classic.cells import cells_in

_ON_THE_LEFT = re.compile(
    r"""[\s|│\[("]* (?:(?:row|line|r)\ ?)?
    (?P<label> \d{1,3}(?!\d) | [a-z](?![a-z]) )
    (?: \.(?=\s) | \ ?= | [:)\],"]* )
    (?P<rest>.*)""",
    re.IGNORECASE | re.ASCII | re.VERBOSE,
)
_ON_THE_RIGHT = re.compile(r"(?P<rest>.*)[\s|│](?P<label>\d{1,3}|[a-z])[\s|│]{0,9}", re.IGNORECASE | re.ASCII)
_BLANK_OR_RULED = re.compile(r"[\s+|=:,;\u2500-\u257f]*(?:-{3}[-\s+|=:]*)?")


class _Labelled(NamedTuple):
    line: int
    label: str
    rest: str
    cells: tuple[str, ...]

    @property
    def place(self) -> int:
        return int(self.label) if self.label.isdigit() else ord(self.label.lower())


def without_labels(lines: list[str], states: int) -> list[str]:
    """Removes row and column labels, which count up or down by one and use marks that the rows do not."""
    lines = list(lines)
    for side in (_ON_THE_LEFT, _ON_THE_RIGHT):
        for run in list(_runs(lines, side)):
            _remove(run, lines, states)
    return lines


def _remove(run: list[_Labelled], lines: list[str], states: int) -> None:
    # Some boards have their labels on both sides.
    if all(each.cells[-len(each.label) :] == tuple(each.label) for each in run):
        run = [_split(each.line, each.label, each.rest.rpartition(each.label)[0]) for each in run]
    around = (range(run[0].line - 1, -1, -1), range(run[-1].line + 1, len(lines)))
    written = ((index for index in way if not _BLANK_OR_RULED.fullmatch(lines[index])) for way in around)
    nearest = [index for way in written for index in islice(way, 1)]
    headers = [index for index in nearest if is_column_header(lines[index], len(run[0].cells))]
    marks = {mark for each in run for mark in each.cells}
    # With more states, a first column of 0, 1 and 2 may be cells. Numbers above the columns settle that.
    stand_out = len(marks | {mark for each in run for mark in each.label.lower()}) > states
    if len(marks) <= states and (stand_out if states == 2 else headers):
        for each in run:
            lines[each.line] = each.rest
        for index in headers:
            lines[index] = ""


def _runs(lines: list[str], side: re.Pattern[str]) -> Iterator[list[_Labelled]]:
    run: list[_Labelled] = []
    for index, line in enumerate([*lines, "the end"]):
        if _BLANK_OR_RULED.fullmatch(line):
            continue
        found = side.fullmatch(line)
        this = _split(index, found["label"], found["rest"]) if found else None
        if this and len(this.cells) < 2:
            this = None
        if run and not (this and _continues(run, this)):
            if len(run) > 1:
                yield run
            run = []
        if this:
            run.append(this)


def _split(index: int, label: str, rest: str) -> _Labelled:
    return _Labelled(index, label, rest, cells_in(rest.lower()))


def _continues(run: list[_Labelled], this: _Labelled) -> bool:
    step = this.place - run[-1].place
    same_way = len(run) == 1 or step == run[1].place - run[0].place
    # A label on the far side may be a digit or two longer.
    same_width = abs(len(this.cells) - len(run[-1].cells)) <= abs(len(this.label) - len(run[-1].label))
    return abs(step) == 1 and same_way and same_width


def is_column_header(line: str, width: int) -> bool:
    """Whether the line counts to the width, from 0, 1 or A."""
    counts = ["".join(str(number) for number in range(first, first + width)) for first in (0, 1)]
    counts += ["".join(str(number % 10) for number in range(first, first + width)) for first in (0, 1)]
    return re.sub(r"\W", "", line.lower()) in (*counts, ascii_lowercase[:width])
