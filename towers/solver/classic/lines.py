"""From text to lines of cells, with the code, names, comments and row labels around them taken away."""

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from string import ascii_lowercase
from typing import NamedTuple

from towers.rules.formats import starts_flip_id

Cells = tuple[str, ...]
Rows = tuple[Cells, ...]
Tree = str | list["Tree"]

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
    grids: tuple[Rows, ...]
    gap: int  # blank lines above it
    name: str = ""  # what stood before a colon or an equals sign

    @cached_property
    def cells(self) -> Cells:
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
        return starts_flip_id(self.bare) and bool(_PLAINLY_FLIP.search(self.bare))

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
    return unicodedata.normalize("NFKC", _without_json_objects(text))


def plain_lines(text: str) -> list[str]:
    lines = spelled_out(text).translate(_SPELLINGS).split("\n")
    return [_BEFORE_ROW.sub("", _AFTER_ROW.sub("", line)) for line in lines]


def read_lines(lines: list[str]) -> Iterator[Line]:
    """Yields the lines that hold any cells."""
    gap = 0
    for number, name, text in _joined(lines):
        if grids := _split_cells(_with_short_marks(text)):
            yield Line(number, text, grids, gap, name)
            gap = 0
        else:
            gap += 1


def _joined(lines: list[str]) -> Iterator[tuple[int, str, str]]:
    held: list[tuple[int, str, str]] = []
    depth = 0
    for number, name, text in ((n, *piece) for n, line in enumerate(lines, 1) for piece in _split_names(line)):
        if held and _COMMENT.match(text.strip()):
            continue
        held.append((number, name, text))
        depth = max(0, depth + sum(map(text.count, _OPENING)) - sum(map(text.count, _CLOSING)))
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


# The numbers or letters that stand beside a board's rows.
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
        for run in list(_labelled_runs(lines, side)):
            _remove_labels(run, lines, states)
    return lines


def _remove_labels(run: list[_Labelled], lines: list[str], states: int) -> None:
    # Some boards have their labels on both sides.
    if all(each.cells[-len(each.label) :] == tuple(each.label) for each in run):
        run = [_labelled(each.line, each.label, each.rest.rpartition(each.label)[0]) for each in run]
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


def _labelled_runs(lines: list[str], side: re.Pattern[str]) -> Iterator[list[_Labelled]]:
    run: list[_Labelled] = []
    for index, line in enumerate([*lines, "the end"]):
        if _BLANK_OR_RULED.fullmatch(line):
            continue
        found = side.fullmatch(line)
        this = _labelled(index, found["label"], found["rest"]) if found else None
        if this and len(this.cells) < 2:
            this = None
        if run and not (this and _continues(run, this)):
            if len(run) > 1:
                yield run
            run = []
        if this:
            run.append(this)


def _labelled(index: int, label: str, rest: str) -> _Labelled:
    return _Labelled(index, label, rest, _cells_in(rest.lower()))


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


# Boards in code, and boards that share a line with their names.
_SMALLEST_ON_A_LINE = 9  # fewer cells after a name may be any figure, as in "Moves: 11"
_LONGEST_KEY = 60  # a key is written again for each item of its list
_NEXT_NAME = re.compile(r"(?<=[\s,;])(?=[a-z_]\w{2,20}(?: \d{1,3})? ?[:=])", re.IGNORECASE)
_NAME_WITH_NO_COLON = re.compile(
    r"""\s* (?: (?P<word>[a-z]{2}[\w-]*) (?:\ \d{1,2}(?=\ \S{3}))?  # owl, or Level 1
        | \d{1,3}(?:\)|\.(?=\ \S{3}))  # 1) or 1.
        | [2-9]\ [2-9]  # a size
    ) [\s,;]""",
    re.IGNORECASE | re.VERBOSE,
)
_CONSTRUCTOR = re.compile(r"(?:\bnew )?\b[a-z_][\w.]{2,40}!?(?=[(\[{])", re.IGNORECASE)


def _without_json_objects(text: str) -> str:
    """A JSON object becomes lines of `key: value`. Any other text stays as it is."""
    try:
        return "\n".join(_entries("", json.loads(text))) if '":' in text else text
    except (ValueError, RecursionError):
        return text


def _entries(key: str, value: object) -> Iterator[str]:
    if isinstance(value, dict):
        for inner_key, inner in value.items():
            yield from _entries(inner_key[:_LONGEST_KEY], inner)
    elif isinstance(value, list) and any(isinstance(inner, dict) for inner in value):
        for inner in value:
            yield from _entries(key, inner)
    else:
        yield f"{key}: {value}"


def _split_names(line: str) -> list[tuple[str, str]]:
    """Each name on the line with its board, as in `easy = array([…]), hard = array([…])`. Other text has no name."""
    pieces = [_named(piece) for piece in _NEXT_NAME.split(line)]
    return pieces if any(name for name, _ in pieces) else [_named(line)]


def _named(text: str) -> tuple[str, str]:
    cut = max(text.rfind(":"), text.rfind("=")) + 1
    name = _NAME_WITH_NO_COLON.match(text)
    # A word of two letters may be the first row.
    if not cut and name and (not name["word"] or len(set(name["word"].lower())) > 2):
        cut = name.end()
    rest = _CONSTRUCTOR.sub("", text[cut:])
    if rest.lstrip().startswith(tuple(_OPENING)) or (cut and _is_whole_board(rest)):
        return text[:cut].strip(' \t:=",;{'), rest
    return "", text


def _is_whole_board(text: str) -> bool:
    cells = _cells_in(text)
    return len(cells) >= _SMALLEST_ON_A_LINE and len(set(cells)) <= 2


# Brackets and separators split a piece of text into cells, rows and boards.
_OPENING, _CLOSING = "[({", "])}"
_DEEPEST = 8
# Where a text has several of these separators, the earlier ones divide the larger things.
_SEPARATORS = [re.compile(each) for each in (r"\n", r"[|│┃║]", "/", ";", ",", r"\t| & |\b&\b", " {4,}", r"\s+")]
# One character, with the accents, skin tone and joined emoji that are drawn as part of it, or a chat's :name: for one.
_MARK = re.compile(r":[a-z_]{3,30}:|.(?:[\u0300-\u036f\U0001f3fb-\U0001f3ff]|\u200d.)*")
_BRACKET = re.compile(r"([\[\](){}])")
_BRACKETED_CELL = re.compile(r"[\[(<] ?([^\s\[\](){}<>]) ?[\])>]")
_EMPTY_CELL = re.compile(r"[\[(] {1,3}[\])]")
_QUOTES = re.compile(r"""["'`“”\u2018’]|\\n|\\\\""")


def _split_cells(text: str) -> tuple[Rows, ...]:
    """The boards in the text. A plain row comes out as one board of one row."""
    text = _BRACKETED_CELL.sub(r"\1", _EMPTY_CELL.sub("_", _QUOTES.sub(" ", text)))
    tree = _nest(text)
    if not tree:
        return ()
    boards = tree if _holds(tree, 2) else [tree]
    return tuple(tuple(map(_flat, board if _holds(board, 1) else [board])) for board in boards)


def _cells_in(text: str) -> Cells:
    return tuple(mark for grid in _split_cells(text) for row in grid for mark in row)


def _nest(text: str) -> Tree:
    stack: list[list[Tree]] = [[]]
    for piece in filter(None, _BRACKET.split(text)):
        if piece in _OPENING and len(stack) < _DEEPEST:
            stack.append([])
        elif piece in _CLOSING and len(stack) > 1:
            inner = stack.pop()
            stack[-1].append(_tidy(inner))
        elif piece not in _OPENING + _CLOSING:
            stack[-1].append(_separate(piece))
    return _tidy([_tidy(level) for level in stack])


def _separate(text: str) -> Tree:
    if len(text) == 1 and text.isalnum():
        return text  # by far the commonest piece
    for separator in _SEPARATORS:
        if separator.search(text):
            return _tidy([_separate(piece) for piece in separator.split(text)])
    return _tidy(_MARK.findall(text))


def _tidy(children: list[Tree]) -> Tree:
    """Drops empty children and unwraps a list of one, so that a list's depth says what it holds."""
    children = [child for child in children if child]
    return children[0] if len(children) == 1 else children


def _holds(tree: Tree, depth: int) -> bool:
    """Whether most of the tree's children are lists of at least that depth."""
    if isinstance(tree, str) or not depth:
        return not isinstance(tree, str)
    return 2 * sum(_holds(child, depth - 1) for child in tree) > len(tree)


def _flat(tree: Tree) -> Cells:
    return (tree,) if isinstance(tree, str) else tuple(mark for child in tree for mark in _flat(child))
