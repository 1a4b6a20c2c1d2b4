"""Text as lines of cells, with the code and comments around them taken away."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from towers.problems.classic.cells import CLOSING, OPENING, Grid, Row, split_cells
from towers.problems.classic.names import split_names, without_json_objects
from towers.rules import formats

# Word processors lengthen hyphens. The others only say how an emoji is drawn.
_SPELLINGS = str.maketrans({"\u2013": "-", "\u2212": "-", "\ufe0e": "", "\ufe0f": "", "\u20e3": ""})
_WORDS = {"on": "1", "true": "1", "yes": "1", "off": "0", "false": "0", "no": "0"}
_WORD = re.compile(r"[^\W_]+")
_DECIMAL = re.compile(r"(?<![\w.])([0-5])\.0*(?:[eE]\+0+)?(?![\w.])")
_COMMENT = re.compile(r"(?://|<-+|#\s(?=\s*[a-z]{2}))\s*[a-z].*", re.IGNORECASE)
_BEFORE_ROW = re.compile(r"""^> |^ {0,9}- (?=[\["'])|\b0b(?=[01]+\b)""")  # a quotation, YAML, a binary number
_AFTER_ROW = re.compile(rf"(?<=\S)[ \t]{{1,40}}{_COMMENT.pattern}|, ?dtype=[\w.]+", re.IGNORECASE)
_COUNT = re.compile(r"(0|[1-9][0-9]{0,4})[):]?")
_SIZE = re.compile(r"(0|[1-9][0-9]{0,2})\s{0,9}[\s,;xX×]\s{0,9}(0|[1-9][0-9]{0,2})(?:[\s,;]+[0-9]{1,3})?")
_DOUBLED = re.compile(r"\s*(\S)\1(?: +(\S)\2){2,}\s*")
# Unlike a size or a row's number before a colon, an ID has a link, a seed or a word of hexadecimal.
_PLAINLY_FLIP = re.compile(r"://|#\d|^[\dx×]+[cr]?:(?:[01]*[2-9a-f]|[01]{4,},)", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    """One line of the text, or all those that a pair of brackets holds together."""

    number: int
    text: str
    grids: tuple[Grid, ...]
    gap: int  # blank lines above it
    name: str = ""  # what stood before a colon or an equals sign

    @cached_property
    def cells(self) -> Row:
        return tuple(mark for grid in self.grids for row in grid for mark in row)

    @cached_property
    def marks(self) -> frozenset[str]:
        return frozenset(self.cells)

    @property
    def width(self) -> int:
        return len(self.cells)

    @property
    def is_one_row(self) -> bool:
        return len(self.grids) == 1 and len(self.grids[0]) == 1

    @cached_property
    def bare(self) -> str:
        """The text without the quotes and empty fields that a spreadsheet adds."""
        return self.text.strip('",; \t\n')

    @property
    def is_spaced(self) -> bool:
        return len(self.bare) != self.width

    @property
    def is_flip_id(self) -> bool:
        return formats.starts_id(self.bare) and bool(_PLAINLY_FLIP.search(self.bare))

    @property
    def is_words(self) -> bool:
        """Whether it is no board, whichever the marks are."""
        return len({mark.lower() for mark in self.marks if mark.isalpha()}) > 2 and not self.is_flip_id

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        """The line's numbers, if it could be a count or a size. Only its neighbours can tell whether it is."""
        found = _COUNT.fullmatch(self.bare) or _SIZE.fullmatch(self.bare)
        return tuple(map(int, found.groups())) if found else ()


def spelled_out(text: str) -> str:
    return unicodedata.normalize("NFKC", without_json_objects(text))


def plain_lines(text: str) -> list[str]:
    lines = spelled_out(text).translate(_SPELLINGS).split("\n")
    return [_BEFORE_ROW.sub("", _AFTER_ROW.sub("", line)) for line in lines]


def read_lines(lines: list[str]) -> Iterator[Line]:
    """Yields the lines that hold any cells."""
    gap = 0
    for number, name, text in _joined(lines):
        if grids := split_cells(_with_short_marks(text)):
            yield Line(number, text, grids, gap, name)
            gap = 0
        else:
            gap += 1


def _joined(lines: list[str]) -> Iterator[tuple[int, str, str]]:
    held: list[tuple[int, str, str]] = []
    depth = 0
    for number, name, text in ((n, *piece) for n, line in enumerate(lines, 1) for piece in split_names(line)):
        if held and _COMMENT.match(text.strip()):
            continue
        held.append((number, name, text))
        depth = max(0, depth + sum(map(text.count, OPENING)) - sum(map(text.count, CLOSING)))
        if not depth:
            yield *held[0][:2], "\n".join(text for _, _, text in held)
            held = []
    yield from held  # a bracket that is never closed holds nothing together


def _with_short_marks(text: str) -> str:
    """Shortens cells to one character in a line that is all `true`/`false`, `1.0`/`0.0` or `XX`/`..`."""
    if _DOUBLED.fullmatch(text):
        return " ".join(cell[0] for cell in text.split())
    decimals = _DECIMAL.findall(text)
    if len(decimals) > 1 and not re.search(r"[\w.]", _DECIMAL.sub("", text)):
        return _DECIMAL.sub(r"\1", text)
    if all(word[0].lower() in _WORDS for word in _WORD.finditer(text)):
        return _WORD.sub(lambda word: _WORDS[word[0].lower()], text)
    return text
