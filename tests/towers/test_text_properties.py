"""Random boards in every form are read back, and a damaged text gives the right board or a refusal."""

import random
import time
from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sampling import sampled
from tests.towers.text_forms import CODE_AND_TABLES, DRAWINGS, MARKS, WITH_BLANKS, boards, written
from towers.rules.plan import PlanError
from towers.solver.reader import read_sections, read_text

SEEDS = sampled(*range(200), quick=4)
RULINGS = ["The corners are on", "diagonals count too", "Target: the letter T", "4 states, I think not", "It wraps"]


def random_board(rng):
    """Every row has both marks. With fewer, one slip can leave a sound text in other marks."""
    height, width = rng.randint(4, 6), rng.randint(4, 6)
    return tuple("".join(rng.sample(["0", "1", *rng.choices("01", k=width - 2)], width)) for _ in range(height))


def in_every_form(rows, rng):
    yield from (form(rows, rng.choice(MARKS)) for form in DRAWINGS.values())
    yield from (form(rows) for form in CODE_AND_TABLES.values())


def slipped(text, rng):
    """Loses or doubles one character, or has a foreign one in its place or beside it.

    Line ends are spared: one more divides two boards, and one fewer can put a row into a comment.
    """
    place = rng.choice([place for place, character in enumerate(text) if character != "\n"])
    return text[:place] + rng.choice(["", text[place] * 2, "q", "7", "?", text[place] + "q"]) + text[place + 1 :]


@pytest.mark.parametrize("seed", SEEDS)
def test_any_board_is_read_back_from_every_form(seed):
    rng = random.Random(seed)
    height, width, share = rng.randint(3, 7), rng.randint(3, 7), rng.choice([0.1, 0.5, 0.9])
    cells = rng.choices("01", [1 - share, share], k=height * width)
    cells[width : width + 2] = rng.sample("01", 2)  # both marks, where hyphens alone could be a table's rule
    rows = tuple("".join(cells[start : start + width]) for start in range(0, len(cells), width))
    for text in in_every_form(rows, rng):
        assert boards(text) == [rows], text
    rows = random_board(rng)
    for form in WITH_BLANKS.values():
        assert boards(form(rows)) == [rows], form(rows)


@pytest.mark.parametrize("seed", SEEDS)
def test_one_slip_never_gives_another_board(seed):
    rng = random.Random(seed)
    rows = random_board(rng)
    for text in in_every_form(rows, rng):
        for damaged in (slipped(text, rng) for _ in range(10)):
            with suppress(PlanError):
                assert boards(damaged) == [rows], damaged


@pytest.mark.parametrize("seed", SEEDS)
def test_a_line_that_may_change_the_rules_is_never_passed_over(seed):
    rng = random.Random(seed)
    for text in in_every_form(random_board(rng), rng):
        lines = text.split("\n")
        lines.insert(rng.randint(0, len(lines)), rng.choice(["", "// "]) + rng.choice(RULINGS))
        with pytest.raises(PlanError):
            read_text("\n".join(lines))


@pytest.mark.parametrize("seed", sampled(*range(300), quick=30))
def test_random_boards_under_random_headings_are_read_back(seed):
    rng = random.Random(seed)
    meant, marks, form = [random_board(rng) for _ in range(3)], rng.choice(MARKS), rng.choice(list(DRAWINGS.values()))
    heading = rng.choice(["{1} {2}", "Level {0}", "Case {0}:"]) if "// " not in form(meant[0])[:3] else "// Level {0}"
    parts = (f"{heading.format(n, len(rows), len(rows[0]))}\n{form(rows, marks)}" for n, rows in enumerate(meant, 1))
    assert boards("\n".join(parts)) == meant


PIECES = [
    *"01xXo.-#*2 ,;|/\n\n\n\t[](){}:=+\"'\\🟦\u200d²İ٣",
    *["---", "3 3", "10", "states: 3", "goal: ", "same", "end", "on", "Target", "[1, 0, 1]", "010\n", "size: 0", "w=0"],
    *["lights: 1 0\n", "switch: 1\n", "[.#] (0)", "3x3:d074191345d1644c17058,d00", "matrix(c(", ".reshape(", "1if "],
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text()


@pytest.mark.parametrize("count", sampled(200, 5000))
def test_reading_raises_nothing_but_its_own_error(count):
    @settings(max_examples=count)
    @given(TEXTS, st.sampled_from(["", "x", " ", "\n"]), st.booleans())
    def read(text, on, classic):
        for each in read_sections(text, on, classic=classic):
            if not isinstance(each, PlanError):
                circuit = each.problem.circuit
                assert 0 <= min(circuit.lights) <= max(circuit.lights) < circuit.states
                assert {len(target) for target in circuit.targets} == {len(circuit.lights)}

    read()


@pytest.mark.parametrize(
    "piece",
    sampled(
        *["\ufdfa", "[", "[1,0],", '\\"', "-", " ", "a\n---\n", "on ", "a:", "/* ", "|-", "(,", "1 ", "x="], quick=14
    ),
)
@pytest.mark.parametrize("around", ["{}", "[1, {}]"])
def test_the_cost_of_reading_stays_in_step_with_the_length(piece, around):
    """Work that grew with the square of the length would take minutes here."""
    start = time.process_time()
    with suppress(PlanError):
        read_text(around.format(piece * (65_536 // len(piece))))
    assert time.process_time() - start < 5


@pytest.mark.parametrize("rule", ["-", "---", ":-:"])
@pytest.mark.parametrize("marks", [" x", "01", "-x"])
def test_a_markdown_table_is_its_own_board_or_refused_unless_a_note_says_what_made_it_square(marks, rule):
    rng = random.Random(1)
    for height, width, share, has_header in product((2, 3, 4), (3, 4), (0.3, 1), (False, True)):
        rows = tuple("".join(rng.choices("01", [1 - share, share], k=width)) for _ in range(height))
        for meant in (rows, ("0" * width, *rows)):
            lines = written(meant, marks, between="|", line="|{row}|").split("\n")
            first, *others = ["|" + " |" * width, *lines] if has_header else lines
            text = "\n".join([first, "|" + f"{rule}|" * width, *others])
            with suppress(PlanError):
                (parsed,) = read_text(text)
                is_noted_square = parsed.problem.height == width and "is read as a row" in parsed.guess
                assert parsed.problem.rows == meant or is_noted_square, text
