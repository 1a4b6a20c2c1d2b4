"""Boards as people write them elsewhere: each is read as meant, or refused."""

import json
import random
from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sampling import sampled
from towers.rules.plan import PlanError
from towers.solver import classic
from towers.solver.classic.marks import WhichIsOnError

BOARD = ("0110", "1000", "0000", "1011")
SMALL = ("010", "110", "001")
LISTS = [[int(mark) for mark in row] for row in BOARD]
FLIP = "3x3:d074191345d1644c17058,d00"


def readings(text, on=""):
    return [reading for section in classic.split_text(text) for reading in classic.read_section(section, on)]


def boards(text, on=""):
    return [reading.problem.rows for reading in readings(text, on)]


def written(rows=BOARD, marks="01", cell="{}", between="", line="{row}", end="\n"):
    lines = (between.join(cell.format(marks[int(mark)]) for mark in row) for row in rows)
    return end.join(
        line.format(row=row, n=n, n1=n + 1, down=len(rows) - n, letter=chr(65 + n)) for n, row in enumerate(lines)
    )


MARKS = ["01", ".*", ".X", "-x", "OX", "#O", "-#", "_o", "□■", "○●", "0X", ".1"]
FORMS = [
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
    {"between": " ", "line": "{n} {row}"},
    {"between": " ", "line": "{n1}: {row}"},
    {"line": "Row {n1}: {row}"},
    {"line": "{n1}. {row}"},
    {"between": " ", "line": "{down} | {row} | {down}"},
    {"between": " ", "line": "{letter} {row}"},
    {"line": "{row}  // a comment"},
]


@pytest.mark.parametrize("form", FORMS, ids=str)
def test_any_known_marks_are_read_in_any_layout(form):
    for marks in MARKS:
        assert boards(written(marks=marks, **form)) == [BOARD], marks


@pytest.mark.parametrize(
    "above",
    [
        "1",
        "4",
        "4 4",
        "4x4",
        "4 × 4",
        "1\n4",
        "Level 10",
        "# The owl",
        "Case #1:",
        "--- Level 1 ---",
        "Owl\n====",
        "```",
    ],
)
def test_counts_sizes_and_titles_are_passed_over(above):
    for below, marks in product(["", "end", "0", "0 0", "```", "Moves: 11"], ["01", "-X", "#O"]):
        assert boards(f"{above}\n{written(marks=marks)}\n{below}") == [BOARD], (below, marks)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(LISTS),
        json.dumps(LISTS, indent=2),
        json.dumps({"grid": LISTS}, indent=2),
        json.dumps(BOARD),
        str([[bool(value) for value in row] for row in LISTS]),
        f"board = np.array({LISTS})",
        "int lights[4][4] = {\n  // the top\n" + written(between=",", line="  {{{row}}},") + "\n};",
        "[" + written(between=" ", line=" [{row}]") + "]",
        "A = [" + written(between=" ", end=";\n") + "]",
        written(marks=("off", "on"), between=" "),
        written(marks=" X", cell="[{}]"),
        written(marks=("", "x"), between=","),
        "    0 1 2 3\n  +--------\n" + written(between=" ", line="{n} | {row}"),
        "  A B C D\n" + written(marks=".O", between=" ", line="{n1} {row}"),
        " 1234\n" + written(marks=".O", line="{n1}{row}"),
        "1 2 3 4\n" + written(between=" "),
        "| |1|2|3|4|\n|---|---|---|---|---|\n" + written(between="|", line="|{n1}|{row}|"),
        "".join(BOARD),
        json.dumps({"name": "owl", "size": 4, "board": LISTS, "moves": 11}, indent=2),
        f"np.array({LISTS}, dtype=np.uint8)",
        "let grid = vec![\n" + written(between=", ", line="  vec![{row}],") + "\n];",
        f"board={LISTS}, moves=4",
        written(between=", ", line="- [{row}]"),
        written(line="0b{row},"),
        written(line="{row} | {n1}"),
        written(line="row{n} = {row}"),
        written(line="{n1}\ufe0f\u20e3{row}", marks="□■"),
        written(between="&", line="{row}\\\\"),
        written(marks=("..", "XX"), between=" "),
        written(marks="OX", between="|", end="\n-------\n"),
        "A,B,C,D\n" + written(marks=("", "x"), between=","),
        written(marks=" X", between=" | ", line="+---+---+---+---+\n| {row} |"),
        "X = off, O = on\n" + written(marks="XO"),
        *(f"{name}{written(end=' ')}" for name in ("1. ", "Level 1 ", "4 4 ", "level1,")),
        *(f"{title}\n{written()}" for title in ("1)", "Goal:")),
        written(marks=("0.0", "1.0"), between=","),
        "[" + written(marks=("0.", "1."), between=" ", line=" [{row}]") + "]",
        written(between=",").replace("\n", "\n,,,\n", 1),
        "4 4\n" + " ".join("".join(BOARD)),
        ".xX.\nX...\n….\nx.XX",
    ],
)
def test_lists_tables_and_other_spellings_are_read(text):
    assert boards(text) == [BOARD]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{written()}\n\n{written(SMALL)}", [BOARD, SMALL]),
        (written(end="\n\n") + "\n\n\n" + written(end="\n\n"), [BOARD, BOARD]),
        (f"2\n{written()}\n{written()}", [BOARD, BOARD]),
        (f"2\n4 4\n{written()}\n3 3\n{written(SMALL)}\n0 0", [BOARD, SMALL]),
        (f"4\n{written()}\n3\n{written(SMALL)}\n0", [BOARD, SMALL]),
        (f"{written(marks='-X')}\n---\n{written(SMALL, '.o')}", [BOARD, SMALL]),
        (f"{written()}\n----\n{written()}", [BOARD, BOARD]),
        (f"first\n{written()}\nsecond\n{written()}\nend", [BOARD, BOARD]),
        (f"Owl: {written(end=' ')}\nCat: {written(SMALL, end=' ')}", [BOARD, SMALL]),
        (json.dumps([LISTS, LISTS], indent=1), [BOARD, BOARD]),
        (f"Owl\n------\n{written(marks='-X')}\n\nFour\n-----\n{written(SMALL, '-X')}", [BOARD, SMALL]),
        (f"owl {written(end=' ')}\ncat {written(SMALL, end=' ')}", [BOARD, SMALL]),
        (json.dumps({"easy": LISTS, "hard": [{"board": SMALL}]}), [BOARD, SMALL]),
        (f"start = {LISTS}, target = {LISTS}", [BOARD, BOARD]),
        (f"Level 1: {written(end=' ')} Level 2: {written(SMALL, end=' ')}", [BOARD, SMALL]),
        (f"4\n{written()}\n{written()}", [BOARD, BOARD]),
        (f"2 4\n{written()}\n{written()}", [BOARD, BOARD]),
        (written(end="") + "\n" + written(end=""), [BOARD, BOARD]),
        (written(line="{row}  {row}"), [BOARD, BOARD]),
        (written(between=" ", line="{row}     {row}"), [BOARD, BOARD]),
        ("\n----\n".join([written(marks="-X", between=" ")] * 2), [BOARD, BOARD]),
        ("101\n---\n110", [("101",), ("110",)]),
        ("states: 3\n  0 1 2\n0 0 1 2\n1 2 2 0", [("012", "220")]),
        ("---\n-X-\n---", [("000", "010", "000")]),
        ("10 10\n" + "1111111111\n" * 10, [("1" * 10,) * 10]),
        ("5\n" + "11111\n" * 5, [("1" * 5,) * 5]),
        ("2 2\n1 0\n0 1", [("10", "01")]),
        ("1 9\n111111111", [("1" * 9,)]),
        ("110|011|001\n111|010|100", [("110", "011", "001"), ("111", "010", "100")]),
        ("110 101 111", [("110", "101", "111")]),
        ("0 1 1\n1 1 1", [("011", "111")]),
        ("1\n0\n1", [("1", "0", "1")]),
        ("states: 3\n[[0, 1, 0], [1, 1, 0], [2, 0, 0]]", [("010", "110", "200")]),
        (f"Try this one\nhttps://example.org/flip.html#{FLIP}\n{FLIP[2:]}", [("001", "011", "111")] * 2),
    ],
)
def test_boards_are_told_apart_from_each_other_and_from_their_sizes(text, expected):
    assert boards(text) == expected


def test_a_board_keeps_its_name_and_says_how_it_was_read():
    (reading,) = readings(f"goal: lit\nwiring: ring\n# The owl\n{written(BOARD[:3], '-X')}")
    assert (reading.name, reading.sentence) == ("The owl", "3 rows of 4, X is on, ring wiring, all on wanted")


@pytest.mark.parametrize(
    "marks", ["wb", "oO", "-+", ".@", "x1", ("🟥", "🟦"), ("⬛️", "⬜️"), ("👎🏽", "👍🏽"), (":moon:", ":bulb:")]
)
def test_marks_that_do_not_say_which_is_on_are_asked_about(marks):
    with pytest.raises(WhichIsOnError):
        boards(written(marks=marks))
    assert boards(written(marks=marks), on=marks[1]) == [BOARD]


def test_the_named_mark_outranks_the_usual_order_but_has_to_be_there():
    assert boards(written(marks="XO"), on="o") == [BOARD]
    assert boards("ww\nww", on="b") == [("00", "00")]
    with pytest.raises(PlanError, match="the marks here are"):
        boards(written(), on="b")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("0110\n1l00\n0000", 2, "“l” is no cell"),
        ("0110\n1000\n2222\n0000", 3, "“2” is no cell"),
        ("0110\n1000\n0011 oops what\n0000", 3, "“o” is no cell"),
        ("0110\n1000\n11\n0000\n0001", 3, "has 2 cells"),
        ("#N/A,1,1,0\n1,0,0,0\n0,0,0,0", 1, "“#” is no cell"),
        ("#####\n#.O.#\n#OO.#\n#..O#\n#####", 2, "is no cell"),
        ("0110\n1000\n000", 3, "has 3 cells"),
        ("X-X--\n--X--\n----\n--X--", 3, "has 4 cells"),
        ("5 5\n" + written(), 1, "the size is 5 by 5"),
        ("X  \n X \n  X", 2, "spaces cannot stand"),
        ("012\n120\n201", 1, "states: 3"),
        ("0120\n0100\n1100", 1, "states: 3"),
        ("#..#\n.ox.\n.*..", 2, "is no cell"),
        ("rowİ3 3\nrowİ3 3", 1, "no board here"),
        ("hello there", 1, "no board here"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_line_and_an_example(text, line, cause):
    with pytest.raises(PlanError, match=cause) as caught:
        boards(text)
    assert caught.value.line == line
    assert "such as X-X--" in caught.value.cause


@pytest.mark.parametrize("seed", sampled(*range(300), quick=50))
def test_one_slip_of_the_hand_never_gives_a_board_of_another_size(seed):
    rng = random.Random(seed)
    rows = ["".join(rng.choices("01", k=5)) for _ in range(5)]
    text = written(rows, rng.choice(["01", "-X", ".*", "#O"]), between=rng.choice(["", " ", ","]))
    place = rng.choice([place for place, character in enumerate(text) if character != "\n"])
    slipped = text[:place] + rng.choice(["", "q", "2", text[place] * 2]) + text[place + 1 :]
    with suppress(PlanError):
        assert [(len(board), len(board[0])) for board in boards(slipped)] == [(5, 5)]


PIECES = [
    *'01xXo.-#*2 ,;|/\n\n\n\t[](){}:=+"🟦\u200d²İ',
    "---",
    "3 3",
    "10",
    "states: 3",
    "goal: same",
    "end",
    FLIP,
    "on",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text()


@pytest.mark.parametrize("count", sampled(100, 1500))
def test_reading_raises_nothing_but_its_own_error(count):
    @settings(max_examples=count)
    @given(TEXTS, st.sampled_from(["", "x", " ", "\n"]))
    def read(text, on):
        with suppress(PlanError):
            for reading in readings(text, on):
                problem = reading.problem
                assert {len(row) for row in problem.rows} == {problem.width}
                assert 0 <= min(problem.circuit.lights) <= max(problem.circuit.lights) < problem.states

    read()


@pytest.mark.parametrize("seed", sampled(*range(300), quick=50))
def test_random_boards_under_random_headings_are_read_back(seed):
    rng = random.Random(seed)
    height, width, count, marks = rng.randint(3, 7), rng.randint(3, 7), rng.randint(1, 3), rng.choice(MARKS)
    blank = ("0" * width,) * height
    mixed = [tuple("".join(rng.choices("01", k=width)) for _ in range(height)) for _ in range(count)]
    meant, form = [*mixed, blank], rng.choice(FORMS)
    heading = rng.choice([f"{height} {width}", "Level {}", "Case {}:"])
    text = "\n".join(f"{heading.format(n)}\n{written(rows, marks, **form)}" for n, rows in enumerate(meant, 1))
    assert boards(rng.choice(["", f"{len(meant)}\n"]) + text) == meant
