"""The forms in which people write a board. Each takes rows of 0 and 1, and some take the marks to use for them."""

import json
from functools import partial

from towers.solver.reader import read_text

MARKS = ["01", ".*", ".X", "-x", "OX", "#O", "-#", "_o", "□■", "○●", "0X", ".1"]


def boards(text, on="", **defaults):
    return [parsed.problem.rows for parsed in read_text(text, on, defaults)]


def written(rows, marks="01", cell="{}", between="", line="{row}", end="\n"):
    lines = (between.join(cell.format(marks[int(mark)]) for mark in row) for row in rows)
    return end.join(
        line.format(row=row, n=n, n1=n + 1, down=len(rows) - n, letter=chr(65 + n)) for n, row in enumerate(lines)
    )


# For any marks.
DRAWINGS = {
    str(form): partial(written, **form)
    for form in [
        {},
        {"between": " "},
        {"between": ", ", "line": "{row},"},
        {"between": "\t"},
        {"between": ";", "cell": '"{}"'},
        {"end": "\n\n"},
        {"end": "|"},
        {"end": " "},
        {"end": "/"},
        {"between": " ", "end": "; "},
        {"between": ",", "end": " | "},
        {"cell": "[{}]"},
        {"cell": "<{}>", "line": "> {row}"},
        {"between": " & ", "line": "{row} \\\\"},
        {"cell": "( {} )", "between": " "},
        {"between": " | ", "line": "| {row} |"},
        {"between": " | ", "line": "+---+---+---+---+\n| {row} |"},
        {"between": "│", "line": "│{row}│\n├─┼─┼─┼─┤"},
        {"between": ", ", "line": "  [{row}],"},
        {"line": '"{row}",'},
        {"between": " ", "line": "{n1}: {row}"},
        {"line": "Row {n1}: {row}"},
        {"line": "{n1}. {row}"},
        {"between": " ", "line": "{down} | {row} | {down}"},
        {"between": " ", "line": "{letter} {row}"},
        {"line": "{row}  // a comment"},
        {"line": "// {row}"},
    ]
}


def nested(rows):
    return [[int(cell) for cell in row] for row in rows]


def flat(rows):
    return ", ".join("".join(rows))


def columns(rows):
    return ["".join(column) for column in zip(*rows, strict=True)]


def letters(rows):
    return "ABCDEFGH"[: len(rows[0])]


def lines(rows, line, between=", ", **more):
    return written(rows, between=between, line=line, **more)


# For marks of their own.
CODE_AND_TABLES = {
    "JSON": lambda rows: json.dumps(nested(rows)),
    "indented JSON": lambda rows: json.dumps({"par": 11, "grid": nested(rows)}, indent=2),
    "JSON strings": lambda rows: json.dumps({"rows": rows}),
    "JSON with a size": lambda rows: f'{{"width": {len(rows[0])}, "height": {len(rows)}, "cells": [{flat(rows)}]}}',
    "Python": lambda rows: f">>> board = {[[cell == '1' for cell in row] for row in rows]}",
    "NumPy": lambda rows: f"np.array([{flat(rows)}], dtype=np.uint8).reshape({len(rows)}, {len(rows[0])})",
    "NumPy's print": lambda rows: "[" + lines(rows, " [{row}]", " ", marks=("0.", "1.")) + "]",
    "C": lambda rows: "int lights[][8] = {\n  // the top\n" + lines(rows, "  {{{row}}},") + "\n};",
    "Java": lambda rows: "int[][] b = new int[][] {" + lines(rows, "{{{row}}}", end=", ") + "};",
    "Rust": lambda rows: "let grid = vec![\n" + lines(rows, "  vec![{row}],") + "\n];",
    "Lua": lambda rows: "local level = { grid = {\n" + lines(rows, "  {{{row}}}, -- next") + "\n} }",
    "binary numbers": lambda rows: "[" + lines(rows, "0b{row}", "", end=", ") + "]",
    "MATLAB": lambda rows: "A = [" + lines(rows, "{row}", " ", end=";\n") + "];",
    "R by row": lambda rows: f"m <- matrix(c({flat(rows)}), nrow = {len(rows)}, byrow = TRUE)",
    "R by column": lambda rows: f"m <- matrix(c({flat(columns(rows))}), {len(rows)}, {len(rows[0])})",
    "R's print": lambda rows: lines(rows, "[{n1},] {row}", " "),
    "YAML": lambda rows: "grid:\n" + lines(rows, "  - [{row}]"),
    "LaTeX": lambda rows: "$\\begin{pmatrix}\n" + lines(rows, "{row}", " & ", end=" \\\\\n") + "\n\\end{pmatrix}$",
    "block comment": lambda rows: "/*\n" + lines(rows, " * {row}", " ") + "\n */",
    "words": lambda rows: written(rows, ("off", "on"), between=" "),
    "decimals": lambda rows: written(rows, ("0.0", "1.0"), between=","),
    "numbered": lambda rows: "  " + " ".join("01234567"[: len(rows[0])]) + "\n" + lines(rows, "{n} {row}", " "),
    "Markdown": lambda rows: f"|{'|'.join(letters(rows))}|\n|---|---|\n" + lines(rows, "|{row}|", "|"),
    "a size": lambda rows: f"{len(rows)} {len(rows[0])}\n" + written(rows, between=" "),
    "a key": lambda rows: "On: O\nOff: X\n" + written(rows, "XO", between=" "),
}

# Deleting a mark from these leaves a sound table of another board.
WITH_BLANKS = {
    "tick boxes": lambda rows: written(rows, " X", cell="[{}]"),
    "CSV": lambda rows: written(rows, ("", "x"), between=","),
    "labelled TSV": lambda rows: (
        "\t" + "\t".join(letters(rows)) + "\n" + lines(rows, "{n1}\t{row}", "\t", marks=("", "x"))
    ),
    "Markdown with blanks": lambda rows: lines(rows, "|{row}|", "|", marks=" *").replace("\n", "\n|:-:|:-:|\n", 1),
}
