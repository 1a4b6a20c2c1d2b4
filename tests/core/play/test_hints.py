"""Where hints lead, against a search of every position."""

import random

import pytest

from core import gf2
from lanterns.rules import LEVELS, deal_row
from towers.rules.plan import Plan
from towers.rules.tower import Tower

PUZZLES = {
    "4×4": lambda: Tower.of(Plan(("....",) * 4)),
    "ring": lambda: Tower.of(Plan((".....",) * 2, "ring")),
    "rooms": lambda: Tower.of(Plan(("..#..#..#..",) * 2, "ring")),
    "lanterns": lambda: deal_row("row-4-0", LEVELS[4]),
}


def follow_hints(player):
    count = 0
    while player.page.state != "won":
        player.press(*player.push("hint").marked("data-hint"))
        count += 1
    return count


@pytest.mark.parametrize("name", PUZZLES)
def test_the_way_is_to_par_unless_a_finish_is_at_most_half_as_far(name):
    puzzle, rng = PUZZLES[name](), random.Random(1)
    finishes = [at for at in range(puzzle.pressable + 1) if puzzle.is_won(at)]
    for _ in range(60):
        at = rng.choice(finishes) ^ gf2.mask(rng.sample(range(puzzle.pressable.bit_length()), rng.randint(1, 5)))
        nearest = min((finish ^ at).bit_count() for finish in finishes)
        to_par = min((finish ^ at).bit_count() for finish in finishes if finish.bit_count() == puzzle.par)
        way = puzzle.remaining(at)
        assert puzzle.is_won(at ^ way)
        assert way.bit_count() == (nearest if 2 * nearest <= to_par else to_par)


def test_two_presses_from_finishing_the_mill_take_two_hints(guest):
    guest.open("/tower/mill/2ae3ee")
    assert follow_hints(guest) == 2


def test_one_tap_from_a_square_the_hint_is_that_tap(guest):
    numbers = deal_row("row-4-0", LEVELS[4]).numbers
    at = gf2.mask(map(numbers.index, (19227, 4389, 7125, 8932, 19720)))
    guest.open(f"/lanterns/row-4-0/{at:x}")
    assert follow_hints(guest) == 1
