"""Boards that are drawn in lines: taking away their frames, labels and names."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice, pairwise
from math import isqrt
from string import ascii_lowercase, digits

from core.translation import gettext
from towers.rules.plan import PlanError
from towers.solver.reader.lines import BLANK, END, Line, is_words, read_line

_FRAME = re.compile(r"(?=.*[─━═])[\s\u2500-\u257f]+|(?=.*\+)(?=.*[-=]{2})\s*[-=+|]+\s*|\s*\+(?:-\+)+\s*")
_UNDER_HEADER = re.compile(r"[\s|]*+(?::?-+:?[ |]*+)++")
_LEFT = re.compile(
    r"""[\s|\["]*+ (?P<word>(?:row|line|r)\ ?)? (?P<label> \d{1,3}(?!\d) | [a-z](?![a-z]) )
    (?P<sign> \.(?=\s) | \ ?[=:)] | ,\] | \ \|(?=\ [^\s|]\ [^|]) )? "? [,;\t]? (?P<rest>.*)""",
    re.IGNORECASE | re.ASCII | re.VERBOSE,
)
_RIGHT = re.compile(r"(?P<word>)(?P<sign>)(?P<rest>.*)[ |](?P<label>\d{1,3}|[a-z])[ |]{0,9}", re.IGNORECASE | re.ASCII)
_NO_ROW = re.compile(r"^.?$|\b(?:level|puzzle|case|stage)\b", re.IGNORECASE)  # the rest of a size, or of a title
_NAME = re.compile(
    r"(.*[:=])(.*)|\s*([a-z][\w-]{2,}(?: \d{1,2}(?= \S{3}))?[ ,;\t]|\d{1,3}[.)] |#\d{1,3} )(.*)", re.IGNORECASE
)
_NAME_OF_ROWS = re.compile(r"(?:goal|target|start|initial|board|grid|level \d+)\W*$", re.IGNORECASE)


def read_drawings(lines: list[Line], states: int) -> list[Line]:
    # Unless some row has another mark, plus and minus are the lights themselves.
    has_frames = any(len(line.cells) > 2 and set(line.cells) - set("+-=") for line in lines)
    lines = [line for line in lines if not (has_frames and _FRAME.fullmatch(line.text))]
    tables = (list(run) for _, run in groupby(lines, lambda line: "|" in line.text))
    lines = [line for table in tables for line in _without_rule(table, states)]
    for side in (_LEFT, _RIGHT):
        lines = _without_labels(lines, side, states)
    return [part for line, below in pairwise([*lines, END]) for part in _closed(split_name(line), below)]


def _closed(parts: list[Line], below: Line) -> list[Line]:
    """A board ends with the bracket that holds it. One beside its name may go on in indented lines."""
    text, cells = parts[-1].text.rstrip(" ,;"), len(parts[-1].cells)
    is_named = len(parts) > 1 and "[" not in text and not below.text.startswith("    ")
    is_whole = is_named and (is_flat_board(cells) or re.search("(?i)goal|target", parts[0].text))
    is_closed = text.endswith("]") and text.count("]") > text.count("[")
    return [*parts, END] if cells and (is_whole or is_closed) else parts


def is_flat_board(cells: int) -> bool:
    return cells >= 9 and isqrt(cells) ** 2 == cells


def is_header(line: Line, width: int) -> bool:
    """Whether the line counts to the width, from 0, 1 or A."""
    counts = ["".join(str(n % most) for n in range(first, first + width)) for first in (0, 1) for most in (10, 1000)]
    return re.sub(r"\W|\b[a-z]{1,6}(?= ?\d)", "", line.text.lower()) in (*counts, ascii_lowercase[:width])


def split_name(line: Line) -> list[Line]:
    """Makes a title of the name in `Owl: 010 111 010`. A few cells after a name may be any figure, as in `Par: 11`."""
    if line.is_sure or line.settings or not (found := _NAME.fullmatch(line.text)):
        return [line]
    name, rest = Line(line.number, found[1] or found[3]), read_line(line.number, found[2] or found[4] or "")
    if found[3] and not is_words(found[3]) and (found[3][0].isalpha() or set(found[3].strip()) <= set(rest.cells)):
        return [line]  # it may be the first row
    is_cells = len(set(rest.cells)) <= 2 or "".join(rest.cells).replace("#", "").isdigit()
    is_named_so = _NAME_OF_ROWS.search(name.text) and len(rest.cells) > 1
    is_meant = is_named_so or rest.text.lstrip().startswith(("[", "{", '"'))
    is_size = re.search(r"\d ?[x×] ?[2-9]", rest.text)
    if not is_cells or is_size or not rest.rows or (len(rest.cells) < 9 and not is_meant):
        return [line]
    return [name, replace(rest, is_sure=True)]


def _without_rule(table: list[Line], states: int) -> list[Line]:
    """Markdown has a rule under the first row of a table, which may be a header or a row like any other.

    A line that may be a row or not is one if that makes the board square. Otherwise there is no telling.
    """
    if len(table) < 3 or "|" not in table[1].text or not _UNDER_HEADER.fullmatch(table[1].text):
        return table
    head, rule, *body = table
    in_head, in_body, width = set(head.cells), {cell for line in body for cell in line.cells}, len(body[0].cells)
    if in_head == {BLANK}:
        if len(in_body) > 1 and BLANK not in in_body:
            return body
        if len(body) + 1 != width:
            cause = gettext("this may be a row or an empty header; head the columns A, B, C, or fill in every cell")
            raise PlanError(cause, head.number)
        guess = gettext("The table’s empty first line is read as a row, not as a header.")
        return [replace(head, guess=guess), *body]
    may_be_drawn = len((in_head | in_body) - {"-"}) < 2 and ":" not in rule.text
    if may_be_drawn and head.rows and len(head.rows) == len(rule.rows):
        if len(rule.rows) > 1:
            return table
        if len(table) != width or "-" not in in_head | in_body:
            cause = gettext("this may be a row or the table’s rule; write a rule as |---|---|, or rows with no bars")
            raise PlanError(cause, rule.number)
        guess = gettext("The table’s line of hyphens is read as a row, not as a rule.")
        return [replace(head, guess=guess), rule, *body]
    if width < 3 or not is_header(head, width):
        return [head, *body]
    if in_head and any(in_head | in_body <= set(digits[first : first + states]) for first in (0, 1)):
        raise PlanError(gettext("this may be a row or the columns’ numbers; head the columns A, B, C"), head.number)
    return body


def _without_labels(lines: list[Line], side: re.Pattern[str], states: int) -> list[Line]:
    """Labels count up or down by one, and differ from cells by their marks, a sign, or a header above the columns."""
    changed: dict[int, list[Line]] = {}
    for run in _counting_runs(lines, side):
        labels, rests = [found["label"] for _, found in run], [found["rest"] for _, found in run]
        if all(rest.rstrip(" |").endswith(label) for label, rest in zip(labels, rests, strict=True)):
            rests = [rest.rpartition(label)[0] for label, rest in zip(labels, rests, strict=True)]
        rows = [read_line(lines[index].number, rest) for (index, _), rest in zip(run, rests, strict=True)]
        marks, width = {cell.lower() for row in rows for cell in row.cells} - {BLANK, "#"}, len(rows[0].cells)
        ways = (range(run[0][0] - 1, -1, -1), range(run[-1][0] + 1, len(lines)))
        nearest = [index for way in ways for index in islice((i for i in way if lines[i].text.strip("- \t")), 1)]
        headers = [index for index in nearest if width > 1 and is_header(lines[index], width)]
        is_marked = run[0][1]["word"] or run[0][1]["sign"] or (headers and width > 2)
        if width < 2 or len(marks) > states or not (is_marked or _stand_out(labels, marks, width, states)):
            continue
        are_boards = len(rows[0].rows) > 1 or (is_flat_board(width) and len(rows) != width)
        for (index, found), row in zip(run, rows, strict=True):
            is_name = are_boards and not (headers or found["word"]) and side is _LEFT
            changed[index] = [Line(row.number, found["label"]), row] if is_name else [row]
        changed |= {index: [] for index in headers}
    return [each for index, line in enumerate(lines) for each in changed.get(index, [line])]


def _stand_out(labels: list[str], marks: set[str], width: int, states: int) -> bool:
    """Digits beside digits may be cells with more states than were named, above all if they complete a square."""
    together = marks | set(labels)
    may_be_states = "".join(together).isdigit() and (states > 2 or len(labels) == width + 1 < 7)
    has_first = bool({labels[0].lower(), labels[-1].lower()} & {"0", "1", "a"})
    return has_first and len(together) > states and not may_be_states


def _counting_runs(lines: list[Line], side: re.Pattern[str]) -> Iterator[list[tuple[int, re.Match[str]]]]:
    written = [(index, line) for index, line in enumerate(lines) if line.text.strip("- ")]
    found = [(index, None if line.is_sure else side.fullmatch(line.text)) for index, line in written]
    for step, pairs in groupby(pairwise(found), lambda pair: _step(pair[0][1], pair[1][1])):
        if step in (1, -1):
            yield [(index, match) for index, match in dict(each for pair in pairs for each in pair).items() if match]


def _step(above: re.Match[str] | None, below: re.Match[str] | None) -> int:
    if not (above and below) or any(_NO_ROW.search(each["rest"].strip(" ")) for each in (above, below)):
        return 0
    first, second = (int(each) if each.isdigit() else ord(each.lower()) for each in (above["label"], below["label"]))
    return second - first
