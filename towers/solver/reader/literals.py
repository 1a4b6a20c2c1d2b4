"""Boards in code. Other languages' literals, JSON among them, are respelled as Python, which `ast` then parses."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from core.text import shorten
from core.translation import gettext, gettext_noop
from towers.rules.plan import PlanError
from towers.solver.reader.drawings import is_flat_board, split_name
from towers.solver.reader.lines import BLANK, END, STRING, Line, read_line
from towers.solver.reader.words import Settings, role_of, understand

_DEEPEST, _LONGEST = 12, 1 << 20
_WORKED_OUT = gettext_noop("this code works a board out; write out its cells instead")
_BRACKET = re.compile(rf"{STRING}|^// .*|\)\.\w+\(|(?P<opens>[\[({{])|(?P<closes>[\])}}])|(?P<line>\n)", re.MULTILINE)
_IS_LITERAL = re.compile(r"""[\[{(]\s*["']|^[\[{].*[^\s\[{],\s*[^\s\]]|,[^,]+,""", re.DOTALL)
_TOKEN = re.compile(
    rf"""(?P<string>{STRING}) | \b0b(?P<bits>[01]+)\b
    | (?P<kept> \b0x[0-9a-f]+ | \b\d++(?:\.\d*+)?(?:e[-+]\d+)? ) (?:[ui]\d+|[ulf])? (?![\w.])
    | ^[ \t]*(?://|\#\ |--\ |%\ )(?P<comment>.*) | (?P<foreign> \b\d[\w.]* | [\#\\"'] )
    | \bvec! | & | \bGF\(2\), | ,\ ?dtype=[\w.]+ | \bnew\  | \b[a-z]\w*+(?:\[[\d,]*\])*+\ ?(?=\{{)""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_R_MATRIX = ("data", "nrow", "ncol", "byrow")
_OPERATOR = re.compile(r"['^]| *[.*+] *[\w(\[]")
_NOT_LIGHTS = re.compile(r"solution|answer|moves|presses|clicks|hint|medal|stars|score|tags", re.IGNORECASE)


def read_literals(source: str, number: int, comments: list[Line]) -> Iterator[Line]:
    """Yields the rows and words of each literal, and the text around literals line by line."""
    done = 0
    for start, end, first in _outermost(source, number):
        if call := source[start] == "(" and re.search(r"[a-zA-Z_][\w.]*$", source[max(done, start - 40) : start]):
            start -= len(call[0])
        before, text, after = source[max(0, start - 9) : start], source[start:end], source[end : end + 9]
        is_type = text[0] == "[" and re.match(" ?[{=]", after)  # as in new int[3,3] {
        tree = _parse(text, first, comments) if _IS_LITERAL.search(text) and not is_type else None
        if (tree or text[0] == "[") and (_OPERATOR.match(after) or re.search(r"(~|= ?1 ?-) ?$", before)):
            raise PlanError(gettext(_WORKED_OUT), first)
        if tree:
            *around, name = source[done:start].split("\n")
            yield from _plain(around, number, done > 0)
            declared = re.search(r"\[(\d{1,3}\]\[\d{1,3})\] ?=", name) if text.count("{") == 1 else None
            yield from _named(name, tree, {"size": declared[1]} if declared else {})
            number, done = first + text.count("\n"), end
    yield from _plain(source[done:].split("\n"), number, done > 0)


def _plain(texts: list[str], first: int, after_literal: bool) -> list[Line]:
    """The comma that is left over after a literal is no line."""
    lines = [read_line(number, text) for number, text in enumerate(texts, first)]
    return lines[1:] if after_literal and texts and not texts[0].strip(", ;\t") else lines


def _outermost(source: str, number: int) -> Iterator[tuple[int, int, int]]:
    """Where each outermost pair of brackets starts and ends, and its first line."""
    opened: list[tuple[int, int]] = []
    for found in _BRACKET.finditer(source):
        number += found.lastgroup == "line"
        if found["opens"]:
            opened.append((found.start(), number))
        elif found["closes"] and (opened or found[0] != ")"):  # as in "1)"
            if not opened or source[opened[-1][0]] + found[0] not in ("()", "[]", "{}"):
                raise PlanError(gettext("this “%(bracket)s” closes no bracket") % {"bracket": found[0]}, number)
            start, first = opened.pop()
            if not opened:
                yield start, found.end(), first
        if len(opened) > _DEEPEST:
            raise PlanError(gettext("brackets are nested more than %(most)s deep") % {"most": _DEEPEST}, number)
    if opened:
        start, first = opened[-1]
        raise PlanError(gettext("this “%(bracket)s” is never closed") % {"bracket": source[start]}, first)


def _parse(text: str, first: int, comments: list[Line]) -> ast.expr | None:
    """Returns None for brackets that are part of a drawing, such as [X, -, X] or [1 0; 0 1]."""
    if len(text) > _LONGEST:
        raise PlanError(gettext("this piece of code is longer than 1 MB; give a part of it at a time"), first)
    python, fault = _TOKEN.sub(_respelled, text), 1
    for spelling in dict.fromkeys([python, re.sub("=>?", ":", python)]):  # Lua and Ruby have no colons
        try:
            tree = ast.increment_lineno(ast.parse(spelling, mode="eval").body, first - 1)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            fault = getattr(error, "lineno", None) or 1
            continue
        remarks = ((row, _TOKEN.match(line)) for row, line in enumerate(text.split("\n"), first))
        comments += [Line(row, found["comment"]) for row, found in remarks if found and found["comment"]]
        return tree
    if re.search(r'":|^ *\d,$|[\[{] ?[\[{] ?[\[{].*\]\]', text[:2000], re.MULTILINE):
        raise PlanError(gettext("this code cannot be read; look for a missing comma or quote"), first + fault - 1)
    return None


def _respelled(token: re.Match[str]) -> str:
    """Strings and numbers are written anew and set apart, so that Python finds nothing in them to warn of."""
    if token["string"]:
        with suppress(ValueError):
            if (text := json.loads(f'"{token[0][1:-1]}"')).replace("\n", "").isprintable():
                return f" {text!r}"
        return f" {token[0][1:-1]!r}"
    if token["bits"]:
        return f" {token['bits']!r}"
    return "?" if token["foreign"] else token["kept"] or " "


def _scalar(node: ast.expr | None) -> str | None:
    match node:
        case ast.Constant(float(value)):
            return f"{value:g}"
        case ast.Constant(int(value)) if value.bit_length() > 64:
            return "9" * 20  # too long to print, and no cell either way
        case ast.Constant(value) | ast.Name(value) | ast.Attribute(ast.Name(), value):
            return str(value)
        case ast.UnaryOp(ast.USub(), ast.Constant() as value):
            return f"-{_scalar(value)}"
    return None


def _is_string(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _is_vector(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and _scalar(node.func) == "c"


def _named(name: str, node: ast.expr, settings: Settings) -> Iterator[Line]:
    name = name.strip(" \t,;:=<-")
    if _NOT_LIGHTS.search(name) and not re.search("board|grid|level|puzzle", name, re.IGNORECASE):
        yield Line(node.lineno, f"{name}: …", settings={"left out": ""})
    elif re.search(r"\w", name):
        role = {"role": "goal"} if role_of(name) == "goal" else {}
        yield END
        yield from _walk(node, settings | {"variable": shorten(name)} | understand(Line(node.lineno, name)) | role)
    else:
        yield from _walk(node, settings)


def _walk(node: ast.expr, settings: Settings) -> Iterator[Line]:
    match node:
        case ast.Dict(keys, values):
            yield from _object(list(zip(map(_scalar, keys), values, strict=True)), settings)
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            yield from _list(items, settings)
        case ast.Call(ast.Attribute(value, "reshape"), [ast.Tuple(shape)] | shape, []) if not _scalar(value):
            yield from _object([*zip(("height", "width"), shape[-2:], strict=False), ("", value)], settings)
        case ast.Call(ast.Attribute(_, "reshape"), [value, ast.Tuple([height, width])], []):
            yield from _object([("height", height), ("width", width), ("", value)], settings)
        case ast.Call(ast.Name("matrix"), items, keywords) if any(map(_is_vector, ast.walk(node))):
            given = [*zip(_R_MATRIX, items, strict=False), *((each.arg, each.value) for each in keywords)]
            if len(items) > len(_R_MATRIX) or any(key not in _R_MATRIX for key, _ in given):
                raise PlanError(gettext(_WORKED_OUT), node.lineno)
            yield from _object([("" if key == "data" else key, each) for key, each in given], settings | {"byrow": "f"})
        case ast.Call(function, items, keywords) if (name := _scalar(function)) and name not in ("t", "cbind"):
            understand(Line(node.lineno, name))
            yield from _object([*((k.arg, k.value) for k in keywords), ("", ast.List(items, lineno=0))], settings)
        case _:
            raise PlanError(gettext(_WORKED_OUT), node.lineno)


def _object(fields: list[tuple[str | None, ast.expr]], settings: Settings) -> Iterator[Line]:
    """An object's plain fields hold for the boards within it."""
    boards = []
    for key, node in fields:
        value = _scalar(node)
        if key == "size" and isinstance(node, ast.List | ast.Tuple):
            value = " ".join(str(_scalar(item)) for item in node.elts)
        line = Line(node.lineno, f"{key}: {value}".replace("\n", " "))
        if value is None:
            boards.append((key or "", node))
        elif _is_string(node) and len(split_name(line)) > 1:
            boards.append((key or "", ast.List([node], lineno=node.lineno)))
        elif found := understand(line):
            settings = settings | found
        else:
            yield replace(line, settings={"left out": ""})
    for key, node in boards:
        yield from _named(key, node, settings)


def _list(items: list[ast.expr], settings: Settings) -> Iterator[Line]:
    """A list of cells on one line is a row, which joins the rows beside it. Any other list is closed at both ends."""
    cells = [(item.lineno, value.strip() or BLANK) for item in items if (value := _scalar(item)) is not None]
    if len(cells) < len(items):
        yield from [END, *(line for item in items for line in _item(item, settings)), END]
        return
    if all(map(_is_string, items)) and any(len(read_line(0, value).cells) != 1 for _, value in cells):
        parts = [read_line(number, text) for number, value in cells for text in value.split("\n")]
    else:
        rows = [(number, tuple(value for _, value in run)) for number, run in groupby(cells, lambda cell: cell[0])]
        widths = {len(row) for _, row in rows}
        is_drawn = widths != {1} and not settings.keys() & {"size", "height", "width", "byrow"}
        if rows and (not is_drawn or (len(widths) > 1 and is_flat_board(len(cells)))):
            rows = [(rows[0][0], tuple(value for _, value in cells))]
        parts = [Line(number, ",".join(row), (row,)) for number, row in rows]
    parts = [replace(line, is_sure=True, settings=settings) if line.rows else line for line in parts]
    yield from parts if len(parts) < 2 else [END, *parts, END]


def _item(node: ast.expr, settings: Settings) -> Iterator[Line]:
    if (value := _scalar(node)) is None:
        yield from _walk(node, settings)
    elif read_line(0, value).rows:
        cause = gettext("nothing says what “%(value)s” means beside a list")
        raise PlanError(cause % {"value": shorten(value)}, node.lineno)
    else:
        yield Line(node.lineno, value)
