import random
from dataclasses import replace

import pytest

from tests.playing import TODAY, writes
from towers import solving
from towers.rules.formats import encode, write_plan
from towers.rules.generators import grow_daily
from towers.rules.plan import CUSTOM, Plan

DOT = 'class="dot"'
LONE_LAMP = "goal: dark\no....\n" + ".....\n" * 4


def paste(player, text):
    return player.post("/workshop", text=text)


def link_to(page, start):
    return next(link["href"] for link in page.having("href") if link["href"].startswith(start))


def hard_plan(seed):
    """Sixty-four switches with only thirty-two independent effects."""
    rng = random.Random(seed)
    wires = tuple(rng.getrandbits(32) for _ in range(64))
    return Plan(("o" * 8,) * 8, CUSTOM, "lit", wires).pressed(rng.getrandbits(64))


def test_a_pasted_board_gets_par_solutions_and_quiet_patterns(guest, django_assert_max_num_queries):
    with django_assert_max_num_queries(20) as queries:
        page = paste(guest, "....\n" * 4)
    assert "par 4" in page
    assert "16 solutions" in page
    assert page.text.count('aria-label="Quiet pattern') == 4
    assert not writes(queries)


def test_an_unsolvable_board_gets_a_proof_and_mends_that_work(guest):
    page = paste(guest, LONE_LAMP)
    assert "It cannot be solved" in page
    assert "That count is 1, which is odd" in page
    mends = [link["href"] for link in page.having("rel") if link["href"].startswith("?board=")]
    assert len(mends) == 4  # one for each corner
    assert all("It cannot be solved" not in guest.open("/workshop" + mend) for mend in mends)


@pytest.mark.parametrize(("brush", "mark"), [("lit", "o"), ("jammed", "x"), ("wall", "#"), ("dark", ".")])
def test_a_stroke_paints_one_cell(guest, brush, mark):
    assert f"..... ..{mark}.. ....." in guest.open(f"/workshop?brush={brush}&paint=1-2")


def test_resizing_keeps_what_was_painted(guest):
    page = guest.open(f"/workshop?board={encode(Plan(('o#', 'x.')))}&rows=3&columns=3&wiring=ring&goal=dark")
    assert "wiring: ring goal: dark o#. x.. ..." in page


def test_a_flip_game_keeps_its_wiring_until_it_is_resized(guest):
    board = paste(guest, "2x1:d,8").url.split("&")[0]
    assert "The goal is all dark" in guest.open(f"{board}&rows=1&columns=2&wiring=custom&goal=dark")
    assert "2x1:d," in guest.page
    assert "size cannot change" in guest.open(f"{board}&rows=2&columns=2&wiring=custom&goal=lit")


def test_too_many_windows_is_explained_and_can_be_painted_away(guest):
    page = guest.open("/workshop?rows=9&columns=9&wiring=plus&goal=lit")
    assert "81 windows; the most is 64" in page
    assert len(page.having("data-kind")) == 81


def test_a_size_or_a_text_past_its_limit_names_the_limit(guest):
    for rows in ("17", "0", "x"):
        assert "from 1 to 16" in guest.open(f"/workshop?rows={rows}&columns=5&wiring=plus&goal=lit")
    assert "the most is 16" in paste(guest, "." * 17)
    assert "the most is 20,000 characters" in paste(guest, ".\n---\n" * 4000)


def test_a_faulty_paste_comes_back_with_its_line(guest):
    page = paste(guest, "...\n.<b>")
    assert "line 2" in page
    assert "... .<b>" in page


def test_an_own_tower_has_hints_and_an_album_but_stores_nothing(guest):
    tower = link_to(paste(guest, "...\n..."), "/tower/own-")
    guest.open(tower)
    while guest.page.state != "won":
        guest.press(*guest.push("hint").marked("data-hint"))
    assert "Nothing is recorded" in guest.page
    assert guest.open(link_to(guest.page, guest.page.url.split("?")[0] + "/album")).status == 200
    assert guest.results() == {}


@pytest.mark.parametrize("code", ["", "abc", encode(Plan(("...",)))[:-1], encode(Plan(("oo",))), encode(Plan(("x",)))])
def test_a_broken_or_unplayable_code_is_a_404_that_says_so(guest, code):
    page = guest.open(f"/tower/own-{code}")
    assert page.status == 404
    assert "That tower cannot be played" in page


def test_todays_tower_is_declined_in_any_disguise_until_tomorrow(guest, clock):
    plan = grow_daily(TODAY).plan
    mirrored = replace(plan, rows=tuple(row[::-1] for row in plan.rows))
    for disguise in (plan, mirrored, mirrored.pressed(0b101), replace(plan.flipped(plan.everything), goal="dark")):
        assert "today’s daily tower" in paste(guest, write_plan(disguise))
        assert guest.open(f"/tower/own-{encode(disguise)}").status == 403
    clock.shift(86400)
    assert "It can be solved" in paste(guest, write_plan(plan))


def test_costly_solves_are_remembered_and_rationed(guest, monkeypatch):
    monkeypatch.setattr(solving, "COSTLY_SOLVES", replace(solving.COSTLY_SOLVES, most=1))
    monkeypatch.setattr(solving, "FREE_STEPS", 100)
    first, second = (f"/workshop?board={encode(hard_plan(seed))}" for seed in (1, 2))
    assert [guest.open(url).status for url in (first, first, second, "/workshop")] == [200, 200, 429, 200]


def test_how_it_works_computes_its_figures(guest):
    page = guest.open("/how-it-works?step=9")
    assert "press A, C, E, G, I" in page
    assert "8,388,608 are reached" in page
    assert "2041 = 13 × 157" in page or "2041 = 157 × 13" in page
    assert page.text.count('aria-label="On: ') == 7


def test_an_address_may_carry_several_strokes_and_brushes(guest):
    page = guest.open("/workshop?brush=lit&paint=0-0.0-1.0-1.wall.4-4.jammed.0-0.9-9.rubbish")
    assert "*....\n.....\n.....\n.....\n....#" in page.text
    assert page.having("data-brush")[0]["data-brush"] == "jammed"


def test_it_opens_on_a_blank_tower_and_shows_the_solution_only_on_request_and_apart(guest):
    page = guest.open("/workshop")
    assert {square["data-kind"] for square in page.having("data-kind")} == {"dark"}
    shown = guest.open(next(link["href"] for link in page.having("rel") if "solution=1" in link["href"]))
    editor, verdict = shown.text.split('id="answer"')
    assert (DOT in page.text, DOT in editor, verdict.count(DOT)) == (False, False, 15)


def test_the_press_brush_makes_a_tower_that_its_presses_solve(guest):
    start = next(link["href"] for link in guest.open("/workshop").having("rel") if "brush=press" in link["href"])
    page = guest.open(f"{start}&paint=wall.0-1.jammed.2-2.press.0-0.4-4.2-2.0-1")
    assert ".#ooo .oooo oo*oo oooo. ooo.." in page
    assert "par 2" in page


def test_the_press_brush_follows_a_flip_games_own_wires(guest):
    board = paste(guest, "2x1:d,0").url
    kinds = [square["data-kind"] for square in guest.open(f"{board}&paint=press.0-1").having("data-kind")]
    assert kinds == ["lit", "dark"]


def test_pasted_text_keeps_the_goal_unless_it_names_one(guest):
    here = f"/workshop?board={encode(Plan(('o',), goal='dark'))}"
    assert "The goal is all dark" in guest.post(here, text="o.\n..")
    assert "The goal is all lit" in guest.post(here, text="goal: lit\no.\n..")


def test_the_link_to_copy_opens_at_the_start(guest):
    (link,) = (field["value"] for field in paste(guest, "...\n...").having("readonly"))
    assert link.startswith("http://")
    page = guest.open(link)
    assert (page.presses, page.marked("data-pressed")) == (0, [])
