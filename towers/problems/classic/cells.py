"""Splitting a piece of text into cells, rows and boards by its brackets and separators."""

import re

Row = tuple[str, ...]
Grid = tuple[Row, ...]
Tree = str | list["Tree"]

OPENING, CLOSING = "[({", "])}"
_DEEPEST = 8
# Where a text has several of these separators, the earlier ones divide the larger things.
_SEPARATORS = [re.compile(each) for each in (r"\n", r"[|│┃║]", "/", ";", ",", r"\t| & |\b&\b", " {4,}", r"\s+")]
# One character, with the accents, skin tone and joined emoji that are drawn as part of it, or a chat's :name: for one.
_MARK = re.compile(r":[a-z_]{3,30}:|.(?:[\u0300-\u036f\U0001f3fb-\U0001f3ff]|\u200d.)*")
_BRACKET = re.compile(r"([\[\](){}])")
_BRACKETED_CELL = re.compile(r"[\[(<] ?([^\s\[\](){}<>]) ?[\])>]")
_EMPTY_CELL = re.compile(r"[\[(] {1,3}[\])]")
_QUOTES = re.compile(r"""["'`“”\u2018’]|\\n|\\\\""")


def split_cells(text: str) -> tuple[Grid, ...]:
    """The boards in the text. A plain row comes out as one board of one row."""
    text = _BRACKETED_CELL.sub(r"\1", _EMPTY_CELL.sub("_", _QUOTES.sub(" ", text)))
    tree = _nest(text)
    if not tree:
        return ()
    boards = tree if _holds(tree, 2) else [tree]
    return tuple(tuple(map(_flat, board if _holds(board, 1) else [board])) for board in boards)


def cells_in(text: str) -> Row:
    return tuple(mark for grid in split_cells(text) for row in grid for mark in row)


def _nest(text: str) -> Tree:
    stack: list[list[Tree]] = [[]]
    for piece in filter(None, _BRACKET.split(text)):
        if piece in OPENING and len(stack) < _DEEPEST:
            stack.append([])
        elif piece in CLOSING and len(stack) > 1:
            inner = stack.pop()
            stack[-1].append(_tidy(inner))
        elif piece not in OPENING + CLOSING:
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


def _flat(tree: Tree) -> Row:
    return (tree,) if isinstance(tree, str) else tuple(mark for child in tree for mark in _flat(child))
