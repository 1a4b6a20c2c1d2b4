"""The first stage: lines of text, without the margins and comments that came along with them."""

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
        found = may_be_one and _SIZE.fullmatch(self.text.strip('",; \t'))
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
