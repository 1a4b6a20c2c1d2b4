"""Addresses that carry several presses, and Undo."""

import random
import time

import pytest

from core import gf2
from core.accounts.models import Player
from core.play.run import MAX_STEPS, MAX_UNDOS
from harness.players import FROM_HERE
from tests.playing import DAILY, WALK_UP, WALK_UP_PAR, answer, batch
from tests.sampling import sampled

GAMES = [WALK_UP, "/tower/great-beacon", "/grid/3-easy-1", "/lanterns/row-0-0", DAILY]


def seen(player):
    page = player.page
    results = [(each["stars"], each["presses"], each["best"]) for each in player.results().values()]
    cells = [(cell["data-on"], "data-pressed" in cell) for cell in page.having("data-cell")]
    return page.state, page.presses, cells, page.undo_link and page.undo_link.partition("?")[0], results


@pytest.mark.parametrize("path", GAMES)
@pytest.mark.parametrize("seed", sampled(*range(8), quick=4))
def test_a_batch_equals_its_steps_made_one_by_one(new_player, path, seed):
    rng, slow, quick = random.Random(seed), new_player(), new_player()
    cells = list(slow.play(path).links)
    steps = rng.choices([*cells, *"u" * (len(cells) // 3)], k=rng.randint(1, 16))
    trail = []
    for step in steps:
        trail = trail[:-1] if step == "u" else [*trail, step]
    if seed % 2 and "beacon" not in path:
        # On to a win, and past it.
        ending = [*trail, *answer(path), *rng.choices(cells, k=seed // 2)]
        steps, trail = steps + ending, trail + ending
    for step in steps:
        if slow.page.state == "won":
            break
        slow.open(slow.page.undo_link or slow.page.url if step == "u" else slow.page.links[step])
    position = gf2.mask(cell for cell in cells if trail.count(cell) % 2)
    quick.open(batch(quick.play(path), *steps, position=position))
    assert seen(quick) == seen(slow)


def test_presses_after_a_win_are_dropped_and_the_address_says_so(guest):
    page = guest.open(batch(guest.open(WALK_UP), *WALK_UP_PAR, 1, 3))
    assert (page.state, page.presses, page.url.partition("?")[0]) == ("won", 5, f"{WALK_UP}/155")
    assert guest.results()["walk-up"]["stars"] == 3


def test_a_batch_makes_no_query_for_a_guest(guest, django_assert_num_queries):
    address = batch(guest.open(WALK_UP), *[1] * (MAX_STEPS - 1), 3)
    with django_assert_num_queries(0):
        assert guest.open(address).presses == MAX_STEPS


@pytest.mark.parametrize("beyond", [(), (1,)])
@pytest.mark.parametrize(
    ("method", "headers"),
    [
        ("GET", {"Sec-Fetch-Site": "cross-site"}),
        ("GET", {}),
        ("HEAD", FROM_HERE),
        ("GET", {**FROM_HERE, "Sec-Purpose": "prefetch"}),
    ],
)
def test_a_batch_finishes_only_under_the_guards_of_a_single_move(guest, method, headers, beyond):
    page = guest.send(method, batch(guest.open(WALK_UP), *WALK_UP_PAR, *beyond), None, headers)
    if beyond:
        guest.send(method, page.headers["location"], None, headers)
    assert not Player.objects.exists()


def test_somebody_elses_batch_is_only_a_position(guest, new_player):
    friend = new_player()
    friend.open("/")
    page = friend.open(batch(guest.open(WALK_UP), 1, 1, *WALK_UP_PAR))
    assert (page.state, page.presses, friend.results()) == ("won", 5, {})


@pytest.mark.parametrize("steps", ["0.1", "0.2.9.9", "0..2", "0.2.", "x", "-1", "0.²", "0." + "9" * 5000, "u.u.0"])
def test_steps_that_do_not_lead_to_the_position_are_no_error_and_the_run_is_picked_up(guest, steps):
    page = guest.open(batch(guest.play(WALK_UP, 1, 1), steps, position=0b101))
    assert (page.status, page.presses, page.undo_link) == (200, 2, None)
    assert "Picked up from a link" in page


def test_a_jammed_switch_cannot_be_pressed_even_twice(guest):
    page = guest.open("/tower/great-beacon")
    jammed = min(set(range(64)) - set(page.links))
    assert guest.open(batch(page, jammed, jammed, 0)).presses == 1


def test_too_many_steps_are_refused(guest):
    page = guest.open(batch(guest.open(WALK_UP), *[1] * (MAX_STEPS + 1)))
    assert page.status == 400
    assert f"at most {MAX_STEPS} moves" in page


def test_a_batch_that_could_not_be_saved_is_saved_by_the_button(guest, settings):
    settings.NEW_RESULTS_PER_HOUR = 1
    guest.win("/tower/random-1")
    page = guest.open(batch(guest.open(WALK_UP), *WALK_UP_PAR))
    assert "not saved" in page
    settings.NEW_RESULTS_PER_HOUR = 2
    guest.open(f"{WALK_UP}/155?" + "&".join(f"{name}={page.hidden_fields[name]}" for name in ("r", "m", "made")))
    assert guest.results()["walk-up"]["stars"] == 3


def test_undo_takes_back_presses_and_their_count_to_the_start(guest):
    guest.play(WALK_UP, 1, 3, 1)
    for presses, pressed in ((2, [1, 3]), (1, [1]), (0, [])):
        page = guest.open(guest.page.undo_link)
        assert (page.presses, page.marked("data-pressed")) == (presses, pressed)
    assert "Took back floor 3, window 2" in page
    assert page.undo_link is None
    assert guest.press(*WALK_UP_PAR).undo_link is None
    assert guest.results()["walk-up"]["stars"] == 3


def test_undo_keeps_a_hint_counted(guest):
    guest.play(WALK_UP, 1)
    page = guest.open(guest.push("hint").undo_link)
    assert (page.hints, page.marked("data-hint")) == (1, [])


def test_undo_reaches_back_a_fixed_way_so_that_the_token_stays_short(guest):
    guest.open(batch(guest.open(WALK_UP), *[1] * 100))
    assert len(guest.page.links[0]) < 190
    while guest.page.undo_link:
        guest.open(guest.page.undo_link)
    assert guest.page.presses == 100 - MAX_UNDOS


def restart_step(seconds=0):
    return f"r{int((time.time() + seconds) * 1000)}"


def test_a_restart_step_begins_one_new_run_however_often_it_is_asked_for(guest, clock):
    guest.play(WALK_UP, 1)
    guest.push("hint")
    clock.shift(5)
    restarted = batch(guest.page, restart_step(), 0, position=1)
    assert (guest.open(restarted).presses, guest.page.hints, guest.page.marked("data-hint")) == (1, 0, [])
    clock.shift(5)
    guest.push("hint")
    assert guest.open(restarted).hints == 1


def test_a_restart_step_cannot_be_dated_ahead_to_escape_later_hints(guest):
    guest.open(batch(guest.open(WALK_UP), restart_step(3600), position=0))
    guest.push("hint")
    guest.press(*WALK_UP_PAR)
    assert guest.results()["walk-up"]["stars"] == 1


def test_a_restart_step_keeps_the_race_clock_and_cannot_uncover_a_daily(guest, new_player, clock):
    guest.play(DAILY)
    clock.shift(90)
    address = batch(guest.page, restart_step(), *answer(DAILY), position=gf2.mask(answer(DAILY)))
    assert new_player().open(address).state == "covered"
    guest.open(address)
    assert guest.data()["daily"][0]["seconds"] >= 90
