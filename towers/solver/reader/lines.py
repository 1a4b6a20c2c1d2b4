"""The first stage: lines of text without their margins and comments, each split into its cells."""

import csv
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from core.text import shorten
from core.translation import gettext, thousands
from towers.rules.formats import Lines
from towers.rules.plan import PlanError

MAX_LINES = 100_000
BLANK = "␣"  # an empty field of a table
PADDING = '",; \t'  # that a spreadsheet puts around a line
Cells = tuple[str, ...]

# Word processors lengthen hyphens. The others only say how an emoji is drawn.
_SPELLINGS = {"–": "-", "−": "-", "\u2014": "---", "\ufe0e": "", "\ufe0f": "", "\u20e3": "", "\ufeff": "", "\r": ""}
STRING = r"""(?<!\\)"(?:[^"\\\n]|\\.)*+"|(?<!\w)'[^'\n]*+'"""
_WHOLE_MARK = re.compile(r":[a-z_]{3,30}:|\b(?:true|false|on|off|yes|no)\b", re.IGNORECASE)
_PROMPT = re.compile(
    r"^ *(?:#*>+(?: >)*(?= [^>]|$)|<!--|-->|[a-z]+>|(?:In|Out) ?\[\d+\][:=]+|\.\.\.:|```\w*)(?: |$)|^\s*- (?=[\w\"]+:)"
)
_LATEX = re.compile(r"\\begin\{\w+\*?\}(?:\{[lcr| ]+\})?|\\end\{\w+\*?\}|\\(?:left|right).|\\hline|\\[\[\]]|\$")
_SIZE = re.compile(r"(0|[1-9][0-9]{0,2})(?:[):]?|\s{0,9}[\s,;xX×]\s{0,9}(0|[1-9][0-9]{0,2})(?:[\s,;]+[0-9]{1,3})?)")
_MARGIN = re.compile(r"\s*(//+|#+|--|[-*+%;])(?:\s|$|(?<=/))")
_COMMENT = re.compile(
    rf"""{STRING} | (?<![^\s,;\[\]{{}})]) (?:
        (?: /\*\s | \(\*\s(?=\w\w) ) (?P<closed>.{{0,200}}?) \*[/)]
        | (?: // | (?<=[\]}}),]\s)\ ?(?:\#|%|--)\ (?=\w) ) (?P<sure>.*)
        | (?<=\s) (?: \#\s | --\s | ;\s | % | <-+(?![^(\[]{{0,40}}[(\[]) | ← | \((?=[^(),]{{3,80}}\)$)
          | (?<=.{{5}}) (?:(?<=\s\s)-|---)\s ) (?P<likely> \s*\d{{0,2}}[a-z]{{2}}.* ) )""",
    re.VERBOSE | re.IGNORECASE,
)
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


@dataclass(frozen=True)
class Line:
    """A line, or a part of one. With no rows it is words, which end a board, or else blank."""

    number: int
    text: str
    rows: tuple[Cells, ...] = ()
    is_sure: bool = False  # that it is meant as cells, and is no title or count
    settings: Mapping[str, str] = field(default_factory=dict)  # what its words, or the code around it, say
    guess: str = ""  # where the board that it begins could have been read another way

    @property
    def cells(self) -> Cells:
        return self.rows[0] if len(self.rows) == 1 else tuple(cell for row in self.rows for cell in row)

    @property
    def size(self) -> tuple[int, ...]:
        """Its numbers, if it could be a count or a size. Only the lines beside it can tell whether it is."""
        may_be_one = self.rows and self.rows[0][0] != BLANK and not self.is_sure
        found = may_be_one and _SIZE.fullmatch(self.text.strip(PADDING))
        return tuple(int(each) for each in found.groups() if each) if found else ()

    @property
    def is_remark(self) -> bool:
        return not self.size and not self.settings.keys() - {"size", "left out"}

    @property
    def title(self) -> str:
        return shorten(self.settings.get("title") or self.text.strip('#*-=/:"`,;[]{} \t'))


END = Line(0, "//")  # of a board


def plain_lines(text: str) -> Lines:
    if text.count("\n") >= MAX_LINES:
        cause = gettext("the text has more than %(most)s lines; give a part of it at a time")
        raise PlanError(cause % {"most": thousands(MAX_LINES)})
    # An ellipsis is three cells. What stands for more is no cell, and spelling it out would let a text grow.
    spelled = {each: plain for each in set(text) if len(plain := unicodedata.normalize("NFKC", each)) <= 3}
    return list(enumerate(text.translate(str.maketrans(spelled | _SPELLINGS)).split("\n"), 1))


def is_words(text: str) -> bool:
    """Whether it is no row, whichever the marks are. `on` and `true` are marks only among their own kind."""
    rest, wholes = _WHOLE_MARK.subn("", text.lower())
    if wholes and re.search(r"[^\s,;|&/\[\](){}\"']", rest):
        return True
    return sum(each.isalpha() for each in set(rest)) > 2 or bool(re.search(r"\ball\b|\b[wh] ?[:=] ?\d+\b(?! \d)", rest))


def without_margins(lines: Lines) -> Lines:
    """Removes prompts, LaTeX's commands, and a comment sign or bullet that begins every row and is no cell."""
    whole = "\n".join(text for _, text in lines)
    if "\\begin{" in whole:
        lines = [(number, _LATEX.sub("", text).replace("\\cr", "\\\\")) for number, text in lines]
    if ">>> " in whole:
        lines = [(number, text.removeprefix("... ")) for number, text in lines]
    if "/*" in whole:  # the star that begins each line of a C comment stands one space in
        lines = [
            (number, re.sub(r"^ +\*(?: |$)|^ */\*+(?: |$)|^([^/]*)\*/\s*$", r"\1", text)) for number, text in lines
        ]
    lines = [(number, _PROMPT.sub("", text)) for number, text in lines]
    rows = [text for _, text in lines if text.strip() not in ("", END.text) and not is_words(text)]
    signs = {found[1] if (found := _MARGIN.match(text)) else "" for text in rows}
    if len(signs) != 1 or not (sign := signs.pop()):
        return lines
    marks = set("".join(text.replace(sign, "", 1) for text in rows)) - set(" \t,")
    if sign.startswith("/") or ((len(marks) > 1 or marks <= {"0", "1"}) and sign[0] not in marks):
        return [(number, re.sub(rf"^\s*{re.escape(sign)}(?:\s|$|(?<=/))", "", text)) for number, text in lines]
    return lines


def split_comments(lines: Lines) -> tuple[Lines, list[Line]]:
    """The lines without their comments, and those. A comment that has a line to itself stays, as a title."""
    kept, comments = [], []
    for number, text in lines:
        rest, end = "", 0
        for found in _COMMENT.finditer(text):
            letters = re.findall(r"[^\W\dxo_]", _WHOLE_MARK.sub("", found[0]).lower())  # that no row has
            if found.lastgroup and (found.lastgroup != "likely" or len(letters) > 1):
                rest, end = rest + text[end : found.start()], found.end()
                comments.append(Line(number, found[found.lastgroup]))
        rest += text[end:]
        if end and not rest.strip():
            rest = f"// {comments.pop().text}"
        kept.append((number, rest))
    return kept, comments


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
