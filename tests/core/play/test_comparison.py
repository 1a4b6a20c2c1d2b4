"""After a finish over par."""

import re
from datetime import date

import pytest

from core import gf2
from lanterns.game import LANTERNS
from tests.playing import DAILY, DAILY_ROW, TODAY, WALK_UP, answer
from towers.rules.generators import deal_grid

GRID = "/grid/4-hard-1"
PAR_SET = "Nearest par"


def sets_shown(page):
    """The cells of each picture."""
    figures = page.text.split("<figure>")[1:]
    squares = [figure.partition("</svg>")[0].split("<rect")[1:] for figure in figures]
    return [[cell for cell, square in enumerate(each) if re.search("chosen|differs", square)] for each in squares]


def win_the_long_way(player, path):
    """By a set that is larger than par, and has no smaller one on the way."""
    if path == GRID:
        grid = deal_grid(4, "hard", 1)
        cells = max(gf2.walk(grid.remaining(0), grid.plan.system.quiet_patterns), key=int.bit_count)
    else:
        row = LANTERNS.daily(date.fromisoformat(path[-10:])).puzzle
        cells = max(row.square_sets, key=int.bit_count)
        assert cells.bit_count() > row.par
    assert player.play(path, *gf2.bits(cells)).state == "won"
    return list(gf2.bits(cells))


def test_a_par_finish_has_nothing_to_compare(guest):
    assert "Try for par" not in guest.win(WALK_UP)


def test_cancelled_presses_are_counted_and_par_is_a_restart_away(guest):
    page = guest.win(WALK_UP, detour=(1, 3, 1, 3))
    assert "4 of your presses cancelled" in page
    assert "Try for par" in page
    assert sets_shown(page) == [answer(WALK_UP)] * 2
    assert not guest.results()["walk-up"]["helped"]


def test_where_no_rank_or_best_is_at_stake_the_par_set_is_free(guest, clock):
    clock.shift(2 * 86400)
    yours = win_the_long_way(guest, DAILY_ROW)
    assert sets_shown(guest.page) == [yours, answer(DAILY_ROW)]
    assert "None of your presses cancelled" in guest.page


@pytest.mark.parametrize("path", [DAILY_ROW, GRID])
def test_where_one_is_the_par_set_is_counted_help(guest, path):
    yours = win_the_long_way(guest, path)
    assert sets_shown(guest.page) == [yours]
    assert "That counts as help" in guest.page
    (before,) = guest.results().values()
    shown, par_set = sets_shown(guest.push("compare"))
    assert (shown, len(par_set)) == (yours, len(answer(path)))
    assert sets_shown(guest.open(guest.page.url)) == [shown, par_set]
    (after,) = guest.results().values()
    assert (before["helped"], after["helped"], len(after["hint_times"])) == (False, True, 1)
    guest.push("restart")
    assert guest.press(*par_set).state == "won"
    (last,) = guest.results().values()
    assert (after["stars"], last["best"]) == (2, len(yours))


def test_seeing_the_par_set_leaves_the_entry_as_it_was(ada):
    yours = win_the_long_way(ada, DAILY_ROW)
    ada.push("compare")
    (entry,) = ada.open(f"/leaderboard/lanterns/{TODAY}.json").json()["entries"]
    assert (entry["presses"], entry["helped"]) == (len(yours), False)


def test_the_hours_grace_is_still_an_open_race(guest, clock):
    clock.shift(12.5 * 3600)
    win_the_long_way(guest, DAILY_ROW)
    assert PAR_SET not in guest.page


def test_no_help_is_sold_to_a_player_whose_set_is_par_already(guest):
    page = guest.win(DAILY, detour=(0, 0))
    assert "The rest are a par set" in page
    assert "counts as help" not in page


def test_a_shared_address_shows_no_comparison(guest, new_player):
    win_the_long_way(guest, GRID)
    friend = new_player()
    friend.open("/")
    assert sets_shown(friend.open(guest.push("compare").url)) == []


def test_asking_before_a_finish_shows_and_counts_nothing(guest):
    link = guest.open(GRID).links[0]
    page = guest.post(link.replace("?", "/compare?"))
    assert (page.presses, page.marked("data-solution"), guest.results()) == (1, [], {})
