"""Lists of switches and contest lines, as text."""

import pytest

from towers.rules.plan import PlanError
from towers.solver.problem import SwitchList
from towers.solver.reader import read_sections, read_text

CUBES = "states: 4\nlights: 0 2 1\ngoal: same\nswitch: 1 2\nswitch Left: 2 3 3\n"
MEANT = SwitchList("021", ((0, 1), (1, 2, 2)), "same", 4, ("", "Left"))


def problems(text, **defaults):
    return [parsed.problem for parsed in read_text(text, "", defaults)]


@pytest.mark.parametrize(
    "text",
    [
        CUBES,
        CUBES.replace("0 2 1", "021").replace("2 3 3", "3,2, 3"),
        CUBES.title(),
        "\ufeff" + CUBES.replace("\n", "\r\n"),
        CUBES.replace("\n", "\n\n"),
        CUBES.replace(": ", ":,").replace("\n", ",,\n"),
        "".join(f'"{line}";\n' for line in CUBES.splitlines()),
        "Three cubes\n# as I found them\n" + CUBES.replace("1 2\n", "1 2  // the first\n"),
        "switch: 1 2\nswitch Left: 2 3 3\ngoal: same\nlights: 0 2 1\nstates: 4",
    ],
)
def test_a_list_is_read_however_it_is_typed(text):
    assert problems(text) == [MEANT]
    assert [parsed.problem for parsed in read_sections(text, classic=False)] == [MEANT]


def test_a_list_has_two_states_and_all_off_for_a_goal_whatever_the_defaults():
    assert problems("lights: 10\nswitch: 1\nswitch:", states="3", goal="lit") == [SwitchList("10", ((0,), ()))]


def test_the_lights_and_the_goal_are_counted_from_1_together():
    (parsed,) = read_text("states: 3\nlights: 1 2\ngoal: 3 1\nswitch: 1")
    assert (parsed.problem.lights, parsed.problem.goal, parsed.first) == ("01", "20", 1)


def test_a_contest_line_starts_dark_and_counts_its_lights_from_0():
    assert problems("[.##] (2) (0, 1) {3,5,4}\n\n[#] (0)") == [
        SwitchList("000", ((2,), (0, 1)), "011"),
        SwitchList("0", ((0,),), "1"),
    ]


def test_a_text_may_hold_several_puzzles_of_several_kinds():
    found = read_text(f"{CUBES}\n{CUBES}---\n010\n110\n---\n[#] (0)")
    assert [(parsed.line, parsed.problem.windows) for parsed in found] == [(1, 3), (7, 3), (13, 6), (16, 1)]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("lights: 1 0\nswitch: 1\nswitch: 3", 3, "no light “3”; they are 1 to 2"),
        ("lights: 1 0\nswitch: 0", 2, "no light “0”"),
        ("lights: 1 0\nswitch: 1-2", 2, "no light “1-2”"),
        ("lights: 1 0\nswitch: " + "9" * 5000, 2, "no light"),
        ("lights: 1 0\nswitch: 1\nswich: 2", 3, "no line of a list"),
        ("lights: 1 0\nswitch: 1\n2", 3, "no line of a list"),
        ("lights: 1 0\nwiring: ring\nswitch: 1", 2, "no line of a list"),
        ("All on\nlights: 1 0\nswitch: 1", 1, "may bear on the puzzle"),
        ("lights: 1 0\nlights: 0 1\nswitch: 1", 2, "one line of lights"),
        ("lights: 1 0", 1, "0 switches"),
        ("lights: 0 1 2\nswitch: 1", 1, "“2” is no cell"),
        ("states: 3\nlights: 0 3\nswitch: 1", 2, "“3” is no cell"),
        ("states: 7\nlights: 0\nswitch: 1", 1, "2 to 6 states"),
        ("states: 3\nlights: 0\ngoal: lit\nswitch: 1", 2, "more than two states"),
        ("lights: 1 0\ngoal: 1\nswitch: 1", 2, "1 digit for 2 lights"),
        ("lights: 1 0\ngoal: 11\ngoal: 01\nswitch: 1", 3, "goal"),
        (f"lights: 1\nswitch {'x' * 41}: 1", 2, "at most 40 characters"),
        (f"lights: {'1' * 257}\nswitch: 1", 1, "1 to 256"),
        ("lights: 1" + "\nswitch: 1" * 257, 1, "1 to 256"),
        ("[#] (0)\n[.#] (0,2)", 2, "no light “2”; they are 0 to 1"),
        ("[.#] (0) (1", 1, "a contest line reads"),
        ("[.x] (0)", 1, "a contest line reads"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_faulty_list_is_refused_with_its_line(text, line, cause):
    with pytest.raises(PlanError, match=cause) as caught:
        read_text(text)
    assert caught.value.line == line
