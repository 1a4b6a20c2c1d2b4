"""Boards in code, and boards that share a line with their names."""

import json
import re
from collections.abc import Iterator

from towers.problems.classic.cells import OPENING, cells_in

SMALLEST_ON_A_LINE = 9  # fewer cells after a name may be any figure, as in "Moves: 11"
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


def without_json_objects(text: str) -> str:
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


def split_names(line: str) -> list[tuple[str, str]]:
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
    if rest.lstrip().startswith(tuple(OPENING)) or (cut and _is_whole_board(rest)):
        return text[:cut].strip(' \t:=",;{'), rest
    return "", text


def _is_whole_board(text: str) -> bool:
    cells = cells_in(text)
    return len(cells) >= SMALLEST_ON_A_LINE and len(set(cells)) <= 2
