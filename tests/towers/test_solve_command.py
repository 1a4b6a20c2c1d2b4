import json

import pytest
from django.core.management import CommandError, call_command

HANDHELD = "01100\n10000\n10010\n00110\n00001\n"
TOO_COSTLY = ("1" * 39 + "\n") * 39


@pytest.fixture
def solve(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(text, *flags):
        (tmp_path / "b.txt").write_text(text, "utf-8")
        try:
            call_command("solve", "b.txt", *flags)
            status = 0
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def answers(out):
    return [json.loads(line) for line in out.splitlines()]


def test_classic_puts_the_lights_out_and_says_how_it_read_them(solve):
    status, out, err = solve(HANDHELD.replace("1", "X").replace("0", "-"), "--classic")
    assert (status, err) == (0, "")
    assert out.splitlines()[:2] == [
        "25 windows, nullity 2: par 4, 4 solutions. Read as 5×5, X is on, all off wanted. Press each P:",
        ". P . . .",
    ]


def test_our_own_text_means_what_it_did_and_a_board_of_digits_gets_a_note(solve):
    status, out, err = solve(HANDHELD, "--json")
    assert (status, answers(out)[0]["par"]) == (0, 11)
    assert err.startswith("b.txt:1: note:")
    assert "--classic" in err
    assert solve("goal: lit\n" + HANDHELD)[2] == solve(HANDHELD, "--goal=lit")[2] == solve(".o\n..")[2] == ""


def test_the_answer_states_the_goal_jams_and_walls(solve):
    assert "all on wanted, 2 jammed switches, 1 wall" in solve("#x\n*.")[1]


def test_a_refusal_points_to_the_flag_that_would_help(solve):
    status, out, err = solve("X-X\n-X-")
    assert (status, out, "--classic" in err) == (1, "", True)
    assert "--on g" in solve("gr\nrr", "--classic")[2]
    assert answers(solve("gr\nrr", "--on=r", "--json")[1])[0]["par"] == 1


def test_the_goal_flag_outranks_the_text(solve):
    assert answers(solve("goal: dark\n1", "--goal=lit", "--json")[1])[0]["par"] == 0
    assert "goal is dark" in solve("states: 3\n1", "--goal=lit")[2]


def test_a_too_costly_board_hides_none_after_it_and_any_solves_it(solve):
    text = f"{TOO_COSTLY}\n{HANDHELD}"
    status, out, err = solve(text, "--classic", "--json")
    first, second = answers(out)
    assert (status, first["presses"], "--any" in first["error"], second["par"]) == (1, None, True, 4)
    assert err.startswith("b.txt:1: it has too many solutions")
    status, out, _ = solve(text, "--classic", "--json", "--any")
    first = answers(out)[0]
    assert (status, first["par"], len(first["presses"]) > 300) == (0, None, True)


def test_a_cell_is_listed_once_for_each_press(solve):
    assert answers(solve("states: 4\n010\n111\n010", "--json")[1])[0]["presses"] == [4, 4, 4]
    assert solve("states: 4\n010\n111\n010")[1].splitlines()[2] == ". 3 ."


@pytest.mark.parametrize(
    "game",
    [
        "3:d074191345d1644c17058,d00",
        "https://example.org/flip.html#3x3:d074191345d1644c17058,d00",
        "https://example.org/flip?id=3x3%3Ad074191345d1644c17058%2Cd00",
        "3x3:d074191345d16\n44c17058,d00",
    ],
)
@pytest.mark.parametrize("flags", [[], ["--classic"]])
def test_flips_links_and_short_form_are_read(solve, game, flags):
    assert [answer["presses"] for answer in answers(solve(f"{game}\n{game}", "--json", *flags)[1])] == [[0], [0]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3x3c#123456", "by game ID"),
        ("https://example.org/flip.html#3x3c%23123456", "by game ID"),
        ("1" * 257, "256"),
        ("1\n" * 257, "256"),
        ("states: 3\n" + "1\n" * 33, "the most is 32"),
        ("states: 7\n1", "a board has 2 to 6 states, not “7”"),
        ("states: 3\n010\n031", "“3” is no cell"),
        ("", "no board here"),
    ],
    ids=lambda text: text[:12],
)
@pytest.mark.parametrize("flags", [[], ["--classic"]])
def test_what_cannot_be_solved_is_refused_with_its_cause(solve, text, cause, flags):
    status, out, err = solve(text, *flags)
    assert (status, out) == (1, "")
    assert cause in err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (("1,0," * 200 + "\n") * 400, "b.txt:1: the board is larger than 256×256"),
        ("1" * 70_000, "larger than"),
        ("10\n" * 100_001, "100,000 lines"),
    ],
    ids=["wide and tall", "one line", "endless"],
)
def test_classic_text_that_is_plainly_too_large_is_refused_unread(solve, text, cause):
    with pytest.raises(CommandError, match=cause):
        solve(text, "--classic")


def saved_game(*moves, position=1):
    fields = [("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"), ("GAME", "Flip"), ("CPARAMS", "3x3c")]
    fields += [("DESC", "d074191345d1644c17058,d00"), ("STATEPOS", str(position)), *(("MOVE", each) for each in moves)]
    return "".join(f"{name:8}:{len(value)}:{value}\n" for name, value in fields)


@pytest.mark.parametrize("flags", [[], ["--classic"]])
def test_a_saved_game_of_flip_is_solved_from_where_it_stands(solve, flags):
    assert answers(solve(saved_game(), "--json", *flags)[1])[0]["presses"] == [0]
    assert answers(solve(saved_game("M2,1", "M0,0", position=2), "--json", *flags)[1])[0]["presses"] == [0, 5]
    assert "no move" in solve(saved_game("M3,3", position=2), *flags)[2]
    assert "saved game of Flip" in solve(saved_game().replace("Flip", "Mines"), *flags)[2]


@pytest.mark.parametrize("flags", [[], ["--classic"]])
def test_a_list_is_answered_in_words_and_in_json_by_switches_counted_from_0(solve, flags):
    text = "states: 3\nlights: 2 1 0\nswitch Left: 1\nswitch: 2\n"
    status, out, err = solve(text, *flags)
    assert (status, err) == (0, "")
    assert out.endswith(
        "Read as 3 lights, 2 switches, 3 states, all 0 wanted. Press switch Left once, switch 2 twice.\n"
    )
    assert answers(solve(text, "--json", *flags)[1]) == [{"windows": 3, "nullity": 0, "par": 3, "presses": [0, 1, 1]}]


def test_a_switch_that_is_named_by_another_number_is_given_its_place(solve):
    assert solve("lights: 1 0 1\nswitch 3: 1\nswitch: 2\nswitch: 3")[1].endswith(
        "Press switch “3” (no. 1) once, switch 3 once.\n"
    )


def test_the_goal_flag_takes_same(solve):
    assert answers(solve("lights: 1 1\nswitch: 1", "--goal=same", "--json")[1])[0]["par"] == 0


@pytest.mark.parametrize(
    ("text", "par"),
    [("goal: 1 1 0\n..#.", 1), ("goal: 11#1\n..#.", 2), ("states: 3\ngoal: 3 3 2\n11#1", 3), ("goal: same\nx#o", 1)],
)
def test_our_own_text_takes_any_goal_with_walls_and_any_states(solve, text, par):
    assert answers(solve(text, "--json")[1])[0]["par"] == par


def test_every_faulty_section_is_named(solve):
    status, out, err = solve("lights: 1\nswitch: 2\n---\n..\n---\nlights: 1 0\ngoal: 1\nswitch: 1")
    assert (status, out, [line.split(": ")[0] for line in err.splitlines()]) == (1, "", ["b.txt:2", "b.txt:7"])


def test_what_was_left_out_is_reported_once(solve):
    assert solve(f"{HANDHELD}\n{HANDHELD}thanks", "--classic")[2] == "b.txt:1: note: Left out: “thanks” (line 12).\n"


def test_a_puzzle_with_no_solution_gets_its_repairs(solve):
    assert solve("lights: 1 0\nswitch Red: 1 2\ngoal: lit")[1].splitlines()[1:] == [
        "It can be solved if light 1 is off, or light 2 is on.",
        "It can be solved if switch Red does not change light 1.",
    ]
    assert solve("goal: 1 0\n..")[1].splitlines()[1:] == [
        "It can be solved if row 1, column 1 is on, or row 1, column 2 is on.",
        "The lights can be brought to all off, or all on.",
    ]
