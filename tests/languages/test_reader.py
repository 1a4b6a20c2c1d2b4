import re
from dataclasses import replace

import pytest
from django.utils import translation

from towers.rules.plan import PlanError
from towers.rules.wiring import WIRINGS
from towers.solver.problem import Problem
from towers.solver.reader import read_text

BOARD = "0110\n1000\n0000\n1011"
SAVED = "SAVEFILE:1:x\nGAME:4:Flip\nCPARAMS:3:3x3\nDESC:25:d074191345d1644c17058,d00\nSTATEPOS:1:2\nMOVE:4:"
REFUSED = [
    "",
    "10 11 12\n13 14 15",
    "goal: lit",
    "0110\n1000\n000\n1011",
    "0110\n1020\n0000\n1011",
    "states: 3\n012\n0x1\n210",
    "states: 3\n012\n031\n210",
    "states: 3\ngoal: lit\n012\n011\n210",
    "states: 3\n1 = on\n012\n011\n210",
    "states: 3\n" + "012" * 11 + "\n" + "012" * 11,
    "X  \n X \n  X",
    "ab\nba",
    "??\n??",
    "0" * 24,
    "0" * 300 + "\n" + "1" * 300,
    "0" * 70_000,
    "\n" * 100_000,
    "Owl " * 300,
    "010 110\n110 001\n001 010\n111 000",
    "|0|1|2|\n|-|-|-|\n|0|1|2|\n|1|1|0|\nstates: 3",
    "| | | |\n|-|-|-|\n|X| |X|",
    "|X|-|X|\n|-|-|-|\n|X|X|-|\n|X|X|-|",
    "[[0, 1], [1, 0]",
    "0, 1]",
    "[" * 20,
    "[[0, 1], [1, 0]] * 2",
    "[[0, 1], [1, 0], 7]",
    '{"a": [[0, 1] [1, 0,,]]}',
    f"3x5\n{BOARD}",
    f"{BOARD}\n\n\n01",
    f"X = on, Y = off\n{BOARD}",
    f"goal: lit\ngoal: dark\n{BOARD}",
    f"{BOARD}\ngoal: lit\n{BOARD}",
    f"Ziel: alle an\n{BOARD}",
    f"goal\n{BOARD}",
    f"{BOARD}\ngoal\n01\n10",
    f"goal: lit\n{BOARD}\ngoal\n{BOARD}",
    "SAVEFILE:1:x",
    f"{SAVED}M9,9",
    "lights: 01",
    "lights: " + "0" * 300,
    "lights: 01\nOwl",
    "lights: 01\nlights: 01",
    "lights: 01\nswitch: 3",
    "lights: 01\ngoal: 011\nswitch: 1",
    f"lights: 01\nswitch {'x' * 41}: 1",
    "[.#] (0) x",
]
NOTED = [
    "010110001",
    "010110001\n110001010\n001010110",
    "010 110\n110 001\n001 010",
    "0110\n1000\n0000\n\n1011",
    "01#\n110\n001",
    "| | | |\n|-|-|-|\n|X| |X|\n| |X| |",
    "|X|-|X|\n|-|-|-|\n|X|X|-|",
    "matrix(c(0, 1, 1, 0, 0, 1), nrow = 2)",
    BOARD + "\nOwl" * 5,
    f"{SAVED}M0,0",
]
TYPED = {"Owl", "lit", "dark", "goal", "Ziel", "alle", "an"}


def plain(sentence):
    return set(re.findall("[A-Za-z]{2,}", sentence)) - TYPED


def refusal(text):
    with pytest.raises(PlanError) as caught:
        read_text(text)
    return caught.value


@pytest.mark.parametrize("text", REFUSED, ids=lambda text: text[:40])
def test_a_refusal_is_translated_and_names_the_same_line(pseudo, text):
    english = refusal(text)
    with translation.override(pseudo):
        error = refusal(text)
    assert (plain(str(error)), error.line) == (set(), english.line)
    assert str(refusal(text)) == str(english)


@pytest.mark.parametrize("text", NOTED)
def test_only_the_notes_of_a_reading_depend_on_the_language(pseudo, text):
    english = read_text(text)[0]
    with translation.override(pseudo):
        parsed = read_text(text)[0]
    assert parsed.notes
    assert not plain(" ".join(parsed.notes))
    assert replace(parsed, guess=english.guess, remarks=english.remarks) == english


def test_a_clean_board_is_read_without_translating_anything(monkeypatch):
    monkeypatch.setattr("core.translation._translations", None)
    for text in (BOARD, BOARD.replace("0", ". ").replace("1", "X "), str(BOARD.split())):
        assert read_text(text)[0].problem.rows == tuple(BOARD.split())


@pytest.mark.parametrize("states", [2, 3])
def test_every_wiring_has_a_rule(pseudo, states):
    with translation.override(pseudo):
        assert not any(plain(Problem(("0",), wiring, states=states).rule) for wiring in WIRINGS)
