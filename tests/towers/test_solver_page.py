import random
from dataclasses import replace
from datetime import timedelta

import pytest

from core import gf2
from tests.playing import TODAY, writes
from towers import solving
from towers.rules.formats import write_flip, write_plan
from towers.rules.generators import grow_daily
from towers.rules.plan import CUSTOM, Plan

HANDHELD = "01100\n10000\n10010\n00110\n00001"


def paste(player, text, at="/solver", **more):
    return player.post(at, text=text, **more)


def verdict(page):
    (answer,) = page.having("data-verdict")
    return answer["data-verdict"], answer.get("data-par")


def lights(page):
    return "".join(cell["data-on"] for cell in page.having("data-cell"))


def painted(page):
    return "".join(square["data-kind"] for square in page.having("data-kind", "button"))


def readings(page):
    return [button["value"] for button in page.having("name", "button") if button["name"] == "on"]


def link_to(page, words):
    return next(link["href"] for link in page.having("href") if words in link["href"])


def test_it_opens_on_an_empty_5_by_5_and_is_linked_from_home(guest):
    page = guest.open(link_to(guest.open("/"), "/solver"))
    assert "5×5, all off wanted" in page
    assert (painted(page), verdict(page)) == ("0" * 25, ("solved", "0"))


@pytest.mark.parametrize("marks", ["01", "-X", ".*"])
def test_a_handhelds_board_is_read_as_it_was_meant_and_nothing_is_stored(guest, marks, django_assert_max_num_queries):
    with django_assert_max_num_queries(20) as queries:
        page = paste(guest, HANDHELD.translate(str.maketrans("01", marks)))
    assert not writes(queries)
    assert f"5×5, {marks[1]} is on, all off wanted" in page
    assert (verdict(page), page.marked("data-solution")) == (("solvable", "4"), [1, 5, 18, 24])
    assert lights(page) == painted(page) == HANDHELD.replace("\n", "")
    assert "4 solutions" in page


def test_each_step_shows_the_lights_as_they_should_then_be(guest):
    url = paste(guest, "110\n100\n000\n001").url
    presses = guest.page.marked("data-solution")
    plan = Plan(("oo.", "o..", "...", "..o"))
    for made in range(1, len(presses) + 1):
        page = guest.open(link_to(guest.page, f"step={made}#"))
        assert lights(page) == f"{plan.pressed(gf2.mask(presses[:made])).lit:012b}"[::-1]
        assert page.marked("data-solution") == presses[made:]
    assert (lights(page), "Done!" in page) == ("0" * 12, True)
    assert lights(guest.open(f"{url}&step=999")) == "0" * 12


def test_one_step_swaps_on_and_off_and_another_changes_the_goal(guest):
    url = paste(guest, "XO\nOO").url
    swapped = guest.open(f"{url}&paint=swap")
    assert (lights(swapped), "O is on" in swapped) == ("0111", True)
    assert "X is on, all on wanted" in guest.open(f"{url}&paint=goal:lit")
    assert verdict(guest.page) == ("solvable", "1")


def test_no_change_of_size_goal_wiring_or_states_loses_what_was_painted(guest):
    page = guest.open("/solver?paint=states:3.0-0.4-4.4-4")
    for change in ("rows=2&columns=9", "states=2&goal=lit&wiring=ring", "rows=5&columns=5&states=3"):
        page = guest.open(f"{page.having('data-address')[0]['data-address']}&{change}")
    assert painted(page) == "1" + "0" * 23 + "2"
    assert "3 states, all eight around wiring, all 0 wanted" in page


def test_swap_loses_none_of_the_states_that_are_hidden(guest):
    swapped = guest.open("/solver?board=0125&paint=swap")
    at = swapped.having("data-address")[0]["data-address"]
    assert (painted(swapped), painted(guest.open(f"{at}&paint=0-2"))) == ("1000", "1010")
    assert painted(guest.open(f"{at}&states=6")) == "1025"
    assert painted(guest.open(f"{at}&paint=swap.states:6")) == "0125"
    assert painted(guest.open(f"{at}&paint=clear.states:6")) == "0000"


@pytest.mark.parametrize("name", ["on", "off"])
def test_an_address_cannot_put_words_into_the_pages_sentence(guest, name):
    page = guest.open(f"/solver?board=10&{name}=Call+555+0199+now")
    assert ("1 row of 2, all off wanted" in page, "555" in page) == (True, False)


def test_a_long_mark_is_quoted_in_a_note(guest):
    page = paste(guest, ":bulb: :moon:\n:moon: :moon:", on=":bulb:")
    assert (lights(page), "“:bulb:” was read as on." in page) == ("1000", True)


def test_marks_that_do_not_say_which_is_on_are_asked_about(guest):
    page = paste(guest, "gr\nrr")
    assert not page.having("data-verdict")
    assert readings(page) == ["g", "r"]
    assert lights(guest.post("/solver", **page.hidden_fields, on="r")) == "0111"


def test_the_answer_about_one_pair_of_marks_leaves_another_pair_alone(guest):
    assert "holds 2 boards" in paste(guest, "ab\nba\n---\n01\n11", on="a")


def test_a_board_of_one_unknown_mark_is_all_on_or_all_off(guest):
    answers = readings(paste(guest, "gg\ngg"))
    assert [lights(paste(guest, "gg\ngg", on=answer)) for answer in answers] == ["1111", "0000"]


def test_several_boards_are_listed_by_name(guest):
    page = paste(guest, "<b>owl\n010\n110\ncat\n0111\n1011")
    assert "<b>owl" in page
    links = [link["href"] for link in page.having("href") if "board=" in link["href"] and "on=" in link["href"]]
    assert [lights(guest.open(link)) for link in links] == ["010110", "01111011"]


def test_a_paste_keeps_the_rules_that_the_page_shows(guest):
    assert "all eight around wiring, all on wanted" in paste(guest, "10\n00", "/solver?goal=lit&wiring=ring")
    assert "2×2, 3 states" in paste(guest, "12\n00", "/solver?states=3")
    assert "X is on, all off wanted" in paste(guest, "X-\n--", "/solver?states=3")
    assert "2×2, 3 states, all 0 wanted" in paste(guest, "states: 3\n12\n00", "/solver?goal=lit")


@pytest.mark.parametrize(
    ("first", "rules", "read_as"),
    [
        (
            "12\n00",
            "3 states, all eight around wiring and all alike wanted",
            "2×2, 3 states, all eight around wiring, all alike wanted",
        ),
        ("states: 4\nwiring: rook\n12", "4 states, rook wiring and all alike", "2×2, 4 states, rook wiring, all alike"),
        ("2x1:d,8", "2 states, plus wiring and all on wanted", "2×2, 1 is on, all on wanted"),
    ],
)
def test_a_second_paste_keeps_the_rules_that_the_page_still_shows(guest, first, rules, read_as):
    page = paste(guest, first, "/solver?states=3&wiring=ring&goal=same")
    assert f"it is read with {rules}" in page
    (form,) = (form for form in page.having("action") if form.get("id") == "paste")
    assert read_as in paste(guest, "10\n00", form["action"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (("1" * 33 + "\n") * 2, "the most is 32"),
        ("012\n012\n01", "line 3: this row has 2 cells"),
        ("X-X\nX-X\nX?X", "line 3: “?” is no cell"),
    ],
)
def test_a_faulty_text_is_not_read_with_fewer_states_than_it_was_meant_for(guest, text, cause):
    assert cause in paste(guest, text, "/solver?states=3")


def test_a_flip_game_larger_than_a_tower_keeps_its_wires_in_the_address(guest):
    rng = random.Random(1)
    wires = tuple((1 << cell) | (1 << rng.randrange(144)) for cell in range(144))
    plan = Plan(("o" * 12,) * 12, CUSTOM, wires=wires).pressed(rng.getrandbits(144))
    page = guest.open(paste(guest, f"https://example.org/flip.html#{write_flip(plan)}").url)
    assert not plan.pressed(gf2.mask(page.marked("data-solution"))).wrong
    assert "its own wiring" not in guest.open(f"{page.url}&rows=3")
    assert guest.open(page.url.replace("wires=", "wires=x")).status == 404


def test_an_unsolvable_board_gets_its_proof_and_no_par(guest):
    page = guest.open("/solver?paint=0-0")
    assert (verdict(page), len(page.having("data-weight"))) == (("unsolvable", None), 12)
    assert "stays odd. On a finished board it would be even" in page


def test_many_states_count_every_press(guest):
    page = paste(guest, "states: 4\n010\n111\n010")
    assert verdict(page) == ("solvable", "3")
    assert "Row 2: column 2 (three times)" in page
    assert "Play it" not in page


def test_a_board_that_fits_a_tower_can_be_played_and_opened_in_the_workshop(guest):
    page = paste(guest, HANDHELD)
    assert guest.open(link_to(page, "/tower/own-")).having("data-game")[0]["data-par"] == "4"
    assert "goal: dark .oo.. o...." in guest.open(link_to(page, "/workshop?board="))


def test_todays_tower_is_declined_in_every_form(guest, clock):
    days = (TODAY + timedelta(ahead) for ahead in range(99))
    day = next(day for day in days if set("".join(grow_daily(day).plan.rows)) == {".", "o"})
    clock.shift(day - TODAY)
    plan = grow_daily(day).plan
    for text in ("goal: lit\n" + write_plan(plan), "goal: same\n" + write_plan(plan), write_flip(plan)):
        page = paste(guest, text)
        assert (verdict(page), page.marked("data-solution")) == (("declined", None), [])
    clock.shift(86400)
    assert verdict(paste(guest, write_flip(plan)))[0] == "solvable"


def test_costly_boards_are_rationed_and_past_the_bound_say_that_they_are_not_proved(guest, monkeypatch):
    monkeypatch.setattr(solving, "COSTLY_SOLVES", replace(solving.COSTLY_SOLVES, most=1))
    monkeypatch.setattr(solving, "_costly_cache", {})
    page = paste(guest, ("1" * 39 + "\n") * 39)
    assert (verdict(page), "not proved shortest" in page) == (("unproved", None), True)
    assert guest.open(f"{page.url}&step=1").status == 200
    refused = paste(guest, ("1" * 30 + "\n") * 30)
    assert (refused.status, painted(refused)) == (429, "1" * 900)
    assert verdict(paste(guest, ("1" * 40 + "\n") * 40))[0] == "solvable"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Paste a board first"),
        ("010\n1<0\n001", "line 2: “<” is no cell"),
        ("3x3c#123456", "by game ID"),
        (("1" * 41 + "\n") * 2, "the most is 40"),
        ("states: 3\n" + "1" * 33, "the most is 32"),
        ("states: 7\n0123", "a board has 2 to 6 states, not “7”"),
        ("0123456\n6543210", "The most is 6 states"),
        ("states: 6\n0126\n0123", "with 6 states use the digits 0 to 5"),
        ("300x1:a,0", "1 to 40 cells"),
        ("1\n" * 5000, "too long"),
        ("#..#\n.ox.\n.*..", "open this in the workshop"),
    ],
    ids=lambda text: text[:12],
)
def test_what_cannot_be_read_comes_back_with_its_cause(guest, text, cause):
    page = paste(guest, text)
    assert cause in page
    assert " ".join(text.split()) in page
    assert not page.having("data-verdict")


@pytest.mark.parametrize(
    "query", ["board=7", "board=1..1", "rows=41", "states=x", "goal=no", "step=-1", "on=" + "x" * 99]
)
def test_a_broken_address_says_so(guest, query):
    page = guest.open(f"/solver?{query}")
    assert (page.status, "cannot be opened" in page) == (404, True)


@pytest.mark.parametrize(
    ("query", "limit"),
    [
        ("rows=41&columns=41", "1 to 40 rows and columns"),
        ("columns=0", "1 to 40 rows and columns"),
        ("board=" + ".".join(["1" * 41] * 41), "1 to 40 rows and columns"),
        ("states=7", "2 to 6 states"),
        ("board=0126", "up to 6 states"),
        ("wiring=hex", "plus, diagonal, ring, knight, wrap and rook"),
    ],
    ids=lambda text: text[:12],
)
def test_an_address_past_a_limit_names_the_limit(guest, query, limit):
    assert limit in guest.open(f"/solver?{query}")


def test_steps_that_make_no_sense_are_passed_over(guest):
    page = guest.open("/solver?board=1.01&paint=9-9.rows:99.goal:.wiring:custom.step:x.%C2%B2-1.1-0")
    assert painted(page) == "1011"


def test_too_large_a_board_for_its_states_can_still_be_made_smaller(guest):
    page = guest.open("/solver?rows=33&states=3")
    assert (verdict(page)[0], "the most is 32" in page, len(painted(page))) == ("declined", True, 165)
