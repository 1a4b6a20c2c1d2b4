"""Boards as people write them elsewhere: each is read as meant, or refused."""

import json
from itertools import product

import pytest

from tests.towers import text_forms
from tests.towers.text_forms import DRAWINGS, MARKS, boards
from towers.rules.plan import PlanError
from towers.solver.reader import WhichIsOnError, read_text
from towers.solver.wording import Wording

BOARD = ("0110", "1000", "0000", "1011")
SMALL = ("010", "110", "001")
LISTS = [[int(mark) for mark in row] for row in BOARD]
FLAT = ", ".join("".join(SMALL))
FLIP = "3x3:d074191345d1644c17058,d00"


def written(rows=BOARD, *args, **form):
    return text_forms.written(rows, *args, **form)


@pytest.mark.parametrize("form", DRAWINGS)
def test_any_known_marks_are_read_in_any_layout(form):
    for marks in MARKS:
        assert boards(DRAWINGS[form](BOARD, marks)) == [BOARD], marks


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
        written(marks="OX", between="|", end="\n-------\n"),
        "A,B,C,D\n" + written(marks=("", "x"), between=","),
        written(marks=" X", between=" | ", line="+---+---+---+---+\n| {row} |"),
        "X = off, O = on\n" + written(marks="XO"),
        *(f"{name}{written(end=' ')}" for name in ("1. ", "Level 1 ", "level1,")),
        *(f"{title}\n{written()}" for title in ("1)", "Start:")),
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
        (f"easy = {LISTS}, hard = {LISTS}", [BOARD, BOARD]),
        (f"levels = {{\n  4: [{FLAT}],\n  5: [{FLAT}]\n}}", [SMALL, SMALL]),
        (f"int data[3][9] = {{{{{FLAT}}}, {{{FLAT}}}, {{{FLAT}}}}};", [SMALL] * 3),
        ("1. 010110001\n2. 010110001", [SMALL, SMALL]),
        ("[[0 1 0]\n [1 1 0]\n [0 0 1]]\n" * 2, [SMALL, SMALL]),
        ("[[0, 1, 0], [1, 1, 0]],\n" * 2, [SMALL[:2]] * 2),
        (f"{written()}\nSolution:\n{written(BOARD[::-1])}", [BOARD]),
        (json.dumps({"solution": LISTS[::-1], "board": LISTS}), [BOARD]),
        ("| | | |\n|-|-|-|\n|x| | |\n| |x|x|", [("000", "100", "011")]),
        ("|A|B|C|\n|-|-|-|\n| |x| |\n|x|x| |\n| | |x|", [SMALL]),
        ("| | | |\n|-|-|-|\n|.|x|.|\n|x|x|.|\n|.|.|x|", [SMALL]),
        ("| | | |\n|-|-|-|\n|0|1|0|\n|1|1|0|", [SMALL[:2]]),
        ("states: 3\n|1|2|3|\n|-|-|-|\n|0|1|0|\n|1|1|0|", [SMALL[:2]]),
        ("\tA\tB\tC\n1\t\t\t\n2\tx\t\t\n3\t\tx\t", [("000", "100", "010")]),
        ("1,1,1,\n" * 3, [("111",) * 3]),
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
    (reading,) = read_text(f"goal: lit\nwiring: ring\n# The owl\n{written(BOARD[:3], '-X')}")
    assert (reading.name, Wording(reading).sentence) == (
        "The owl",
        "3 rows of 4, X is on, all eight around wiring, all on wanted",
    )


@pytest.mark.parametrize(
    "marks", ["wb", "oO", "-+", ".@", "x1", ("🟥", "🟦"), ("⬛️", "⬜️"), ("👎🏽", "👍🏽"), (":moon:", ":bulb:")]
)
def test_marks_that_do_not_say_which_is_on_are_asked_about(marks):
    with pytest.raises(WhichIsOnError):
        boards(written(marks=marks))
    assert boards(written(marks=marks), on=marks[1]) == [BOARD]


def test_the_named_mark_leaves_a_section_with_other_marks_alone():
    assert boards("ab\nba\n---\nCat\n11\n11", on="a") == [("10", "01"), ("11", "11")]
    assert boards("gg\ngg\n---\n11\n11", on="none") == [("00", "00"), ("11", "11")]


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
        ("x..x\n.xx.\nx.x.\n...", 4, "has 3 cells"),
        ("x--x\n-xx-\nx-x-\n---", 4, "has 3 cells"),
        ("0,1,1\n1,,0\n0,0,1", 2, "is no cell"),
        ("[11, 0, 10, 0]", 1, "no board here"),
        ("11 10 10 11", 1, "no board here"),
        ("[[0, 1, 1],\n [1, 10, 0],\n [0, 0, 1]]", 2, "“10” is no cell"),
        ("[0, 1, 1, 0, 1, 0, 0, 0, 1, 1, 1, 0]", 1, "make no square"),
        ("0110\n1000\nnext\n0000\n1011", 4, "rows of the one beside them"),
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


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"\nnp.array({LISTS}).T", 2, "works a board out"),
        ("A = [0 1; 1 1]'", 1, "works a board out"),
        ("[[0] * 3, [0, 1, 1]]", 1, "works a board out"),
        (f"transpose({LISTS})", 1, "may bear on the puzzle"),
        (f"solve({LISTS}, 3)", 1, "what “3” means"),
        ("[[0, 1, 1],\n [1, 0, 0],", 1, "never closed"),
        ('{"size": 3,\n "cells": [0, 1 1]}', 2, "missing comma"),
        (f'{{"size": 4, "cells": [{FLAT}]}}', 1, "the size is 4 by 4"),
        (f"{FLIP}\ngoal: dark", 2, "no board here for this setting"),
        ("[" * 50, 1, "nested"),
        ("|x|x|-|\n|-|-|-|\n|x|-|-|\n|-|-|x|", 2, "row or the table’s rule"),
        ("|x|x|x|\n|-|-|-|\n|x|x|x|\n|x|x|x|", 2, "row or the table’s rule"),
        ("| | | |\n|-|-|-|\n| |x| |\n|x|x| |\n| | |x|", 1, "row or an empty header"),
        ("| | |\n|-|-|\n|x|x|\n|x|x|\n|x|x|", 1, "row or an empty header"),
        ("states: 3\n|0|1|2|\n|-|-|-|\n|2|1|0|\n|1|1|0|", 2, "row or the columns’ numbers"),
    ],
)
def test_code_and_tables_that_leave_a_doubt_are_refused(text, line, cause):
    with pytest.raises(PlanError, match=cause) as caught:
        boards(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    "key",
    ["On: O", "O - lit\nX - unlit", "(X is off)", "O = 1, X = 0", "'O' means the light is on", "// dark cells are X"],
)
def test_a_key_says_which_mark_is_on_here_and_in_later_sections(key):
    board = written(marks="XO")
    assert boards(f"{key}\n{board}\n---\n{board}\n---\n{written()}") == [BOARD] * 3


@pytest.mark.parametrize(
    ("words", "sentence"),
    [
        ("Target: all on", "4×4, 1 is on, all on wanted"),
        ("Turn every light on in the fewest moves.", "4×4, 1 is on, all on wanted"),
        ("Goal: all the same colour", "4×4, 1 is on, all alike wanted"),
        ("The edges wrap around", "4×4, 1 is on, wrap wiring, all off wanted"),
        ("Make them all 1", "4×4, 1 is on, a pattern wanted"),
        ("Lights Out: 1", "4×4, 1 is on, all off wanted"),
        ("3 colours", "4×4, 3 states, all 0 wanted"),
        ("I am stuck on this level of Lights Out", "4×4, 1 is on, all off wanted"),
    ],
)
def test_settings_are_understood_in_plain_words_above_or_below(words, sentence):
    for text in (f"{words}\n{written()}", f"{written()}\n{words}"):
        assert [Wording(parsed).sentence for parsed in read_text(text)] == [sentence]


@pytest.mark.parametrize(
    "words",
    [
        "All on",
        "Goal: all on except the centre",
        "Do not turn all lights on",
        "O = red",
        "yellow: O",
        "O is not on",
        "Turn them all green",
        "Row 1 off",
    ],
)
def test_words_that_bear_on_the_puzzle_are_refused_unless_understood(words):
    with pytest.raises(PlanError, match="may bear on the puzzle") as caught:
        boards(f"The owl\n{words}\n{written(marks='XO')}")
    assert caught.value.line == 2


@pytest.mark.parametrize("text", ["Owl\ngoal: lit\n{0}\nCat\n{0}", "{0}\ngoal: lit\n{0}"])
def test_a_setting_that_may_be_for_one_board_of_several_is_refused(text):
    with pytest.raises(PlanError, match="one board or all"):
        boards(text.format(written()))


def test_an_objects_settings_hold_for_the_boards_within_it():
    levels = [{"name": "Owl", "goal": "lit", "grid": SMALL}, {"states": 3, "grid": SMALL}]
    problems = [parsed.problem for parsed in read_text(json.dumps({"wrap": True, "levels": levels}))]
    assert [(each.wiring, each.goal, each.states) for each in problems] == [("wrap", "lit", 2), ("wrap", "dark", 3)]


@pytest.mark.parametrize(
    "text",
    [
        "Start:\n010\n110\nTarget:\n111\n001",
        "Goal\nxxx\n..x\n\nStart\n.x.\nxx.",
        "Before\n010\n110\n\nAfter\n111\n001",
        "goal: 1 1 1 0 0 1\n010\n110",
        "start = [[0, 1, 0], [1, 1, 0]], target = [[1, 1, 1], [0, 0, 1]]",
        '{"levels": [{"name": "Owl", "initialState": ["010", "110"], "finalState": ["111", "001"]}]}',
    ],
)
def test_a_second_board_may_be_the_goal(text):
    (parsed,) = read_text(text)
    assert (parsed.problem.rows, parsed.problem.goal) == (("010", "110"), "111001")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Target:\n010\n110", "not each board has one goal"), ("010\n110\nTarget:\n11\n10\n01", "does not match")],
)
def test_a_goal_has_to_fit_a_board(text, cause):
    with pytest.raises(PlanError, match=cause):
        boards(text)


def test_states_are_counted_from_1_where_there_is_an_n_and_no_0():
    (parsed,) = read_text("states: 3\ngoal: all 3\n1 2 1\n2 2 1")
    assert (parsed.problem.rows, parsed.problem.goal, parsed.first) == (("010", "110"), "222222", 1)
    with pytest.raises(PlanError, match="line 3: “3” is no cell"):
        boards("states: 3\n0120\n1131")


def test_holes_go_with_any_number_of_states():
    assert boards("states: 4\n#13#\n2001") == [("#13#", "2001")]
    (parsed,) = read_text("#X.#\nX..X")
    assert (parsed.problem.rows, parsed.notes) == (("#10#", "1001"), ("“#” is read as a hole.",))


def test_defaults_hold_unless_the_text_has_its_own_or_is_not_in_digits():
    defaults = {"states": "3", "goal": "lit", "wiring": "rook"}
    problems = [parsed.problem for parsed in read_text("12\n00\n---\nwiring: plus\nx.\n..", "", defaults)]
    assert [(each.states, each.goal, each.wiring) for each in problems] == [(3, "dark", "rook"), (2, "lit", "plus")]


def test_notes_say_what_was_left_out_or_guessed_and_a_clean_board_has_none():
    assert read_text(f"Owl\n4 4\n{written()}")[0].notes == ()
    assert read_text("010110001  // by Ann")[0].notes == (
        "A line of 9 cells is read as a square.",
        "Left out: “by Ann” (line 1).",
    )
    (note,) = read_text(written() + "\nthanks" * 100)[0].notes
    assert note.endswith("(line 7) and 97 more.")


def test_a_labelled_row_of_a_table_may_begin_with_an_empty_field():
    (reading,) = read_text("| | A | B | C |\n|---|---|---|---|\n| 1 | X | X | |\n| 2 | | X | |")
    assert reading.problem.rows == ("110", "010")


@pytest.mark.parametrize("words", ["Ziel: alle an", "Objetivo: todas encendidas", "Cel: zapal wszystkie"])
def test_a_goal_in_another_language_is_not_taken_for_a_title(words):
    with pytest.raises(PlanError, match="may bear on the puzzle"):
        read_text(f"{words}\n{written()}")
