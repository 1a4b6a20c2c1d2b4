"""Splitting a line into cells, and into several rows if it holds a whole board."""

import csv
import re

from towers.solver.reader.lines import BLANK, Cells, Line, is_words

# A word for a state, a chat's :name: for an emoji, or a character with all that is drawn as part of it.
_CELL = re.compile(
    r"""\b(?:true|false|on|off|yes|no)\b | :[a-z_]{3,30}:
    | [^\s,;|&/\\\[\](){}"'`“”\u2018’│┃║] (?:[\u0300-\u036f\U0001f3fb-\U0001f3ff]|\u200d.){0,9}""",
    re.VERBOSE | re.IGNORECASE,
)
_BRACKETED = re.compile(r"[\[(<](?: ?([^\s\[\](){}<>]) ?| {1,3})[\])>]")
_DECIMAL = re.compile(r"(?<![\w.])(\d)(?=[.e])(?:\.0*)?(?:e\+?0+)?(?![\w.])", re.IGNORECASE)
_DIGITS_APART = re.compile(r"[\s,;|\[]*+\d(?:[\s,;|\[\]]++\d)+[\s,;|\]]*")
_AROUND_ROW = re.compile(
    r"""\b0b(?=[01]+\b) | \\n(?=["']) | (?<=["'])\ \+$  # a binary number, strings that are joined
    | (?<=;)\ \.\.\.$ | ^\s*-\ (?=["'\[])  # MATLAB, YAML
    | (?<=[| ])\*\*(?=\w\*\*) | (?<=[| ]\*\*\w)\*\*  # a bold label""",
    re.VERBOSE,
)
# Where a line has several of these separators, the earlier ones divide the larger things.
_SEPARATORS = [
    re.compile(each)
    for each in (r"[\[\](){}]", r"\\\\|\\n", r"\|", "/", ";", ",", r"\t|&", r"(?<!\S\S)  +(?!\S\S)", r"\s")
]


def read_line(number: int, text: str) -> Line:
    plain = re.sub("[│┃║]", "|", _AROUND_ROW.sub("", text))
    if is_words(plain) or text.startswith("// "):
        return Line(number, text)
    if _DIGITS_APART.fullmatch(whole := _DECIMAL.sub(r"\1", plain)) and not re.match(r"\s*\d\. \d(?!\.)", plain):
        plain = whole  # but "1. 0 1" begins with a label
    if _BRACKETED.search(plain) and not cells_in(_BRACKETED.sub("", plain)):
        plain = _BRACKETED.sub(lambda found: found[1] or BLANK, plain)
    return Line(number, plain, _rows(plain))


def cells_in(text: str) -> Cells:
    return tuple(_CELL.findall(text))


def _rows(text: str) -> tuple[Cells, ...]:
    if fields := _fields(text):
        return (fields,)
    for separator in _SEPARATORS:
        parts = [part for part in separator.split(text) if _CELL.search(part)]
        if len(parts) > 1:
            rows = tuple(map(cells_in, parts))
            if max(map(len, rows)) == 1 or _are_numbers(parts, separator.pattern):
                return (tuple(map("".join, rows)),)
            return rows
    return (cells_in(text),) if _CELL.search(text) else ()


def _fields(text: str) -> Cells:
    """The fields of a table's row, empty ones included, or none if some field is not one cell."""
    delimiter = next((each for each in "|\t,;&" if each in text), None)
    if not delimiter or re.search(r"[\[\](){}]", text) or len(text) > csv.field_size_limit():
        return ()
    if text.lstrip().startswith("|"):
        text = text.strip()[1:].removesuffix("|")
    fields = [cells_in(each) for each in next(csv.reader([text], delimiter=delimiter))]
    return tuple(each[0] if each else BLANK for each in fields) if all(len(each) < 2 for each in fields) else ()


def _are_numbers(parts: list[str], separator: str) -> bool:
    """Whether the parts are values such as 10 and -1. Rows of digits are all as long, and seldom as short as two."""
    values = [part.strip(" \t[](){},;") for part in parts]
    if not all(re.fullmatch(r"-?\d+", value) for value in values):
        return False
    is_short = len(values[0]) == 2 and separator not in ("/", r"\|") and not any(value[0] == "0" for value in values)
    return is_short or len(set(map(len, values))) > 1
