from collections import Counter
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.playing import answer
from tests.sampling import sampled
from towers.rules.generators import DIFFICULTIES, SIZES, cleared, deal_grid
from towers.rules.shortest import find_shortest

BOARD = "/grid/5-normal-1"


def distances(size):
    """Breadth-first search from the clear board."""
    found, edge = {0: 0}, [0]
    for board in edge:
        for reach in cleared(size).reach:
            if board ^ reach not in found:
                found[board ^ reach] = found[board] + 1
                edge.append(board ^ reach)
    return found


def test_the_five_sizes_have_their_known_nullities():
    assert [cleared(size).system.nullity for size in SIZES] == [0, 4, 2, 0, 0]


@given(st.lists(st.integers(0, 24)), st.randoms(), st.integers(0, 24))
def test_order_never_matters_and_a_double_press_cancels(presses, rng, twice):
    def after(cells):
        plan = cleared(5)
        for cell in cells:
            plan = plan.pressed(1 << cell)
        return plan

    assert after(presses) == after([twice, *rng.sample(presses, len(presses)), twice])


@pytest.mark.parametrize(("size", "solvable"), [(3, 512), (4, 4096)])
def test_the_solvers_minimum_is_that_of_a_breadth_first_search(size, solvable):
    system = cleared(size).system
    solved = {board: found.length for board in range(1 << (size * size)) if (found := find_shortest(system, board))}
    assert solved == distances(size)
    assert len(solved) == solvable


@pytest.mark.parametrize("size", sampled(3, 4))
def test_hard_is_uniform_over_the_solvable_boards(size):
    boards = distances(size).keys() - {0}
    dealt = Counter(deal_grid(size, "hard", seed).plan.lit for seed in range(6 * len(boards)))
    chi_square, freedom = sum((dealt[board] - 6) ** 2 / 6 for board in boards), len(boards) - 1
    assert dealt.keys() <= boards
    assert abs(chi_square - freedom) < 3.3 * (2 * freedom) ** 0.5


def test_easy_and_normal_are_within_their_presses_and_never_trivial():
    for size in SIZES:
        assert all(2 <= deal_grid(size, "easy", seed).par <= size for seed in range(50))
        assert all(2 <= deal_grid(size, "normal", seed).par <= 2 * size for seed in range(50))


def test_a_name_deals_the_same_board_for_ever():
    boards = [deal_grid(size, level, seed).plan.lit for size in SIZES for level in DIFFICULTIES for seed in range(20)]
    assert sha256(repr(boards).encode()).hexdigest()[:16] == "7deefa30b4fd3b3a"


def test_the_solution_stays_right_as_play_goes_on(guest):
    guest.open(BOARD)
    marks = guest.push("solution").marked("data-solution")
    stray = next(cell for cell in range(25) if cell not in marks)
    assert guest.press(marks[0]).marked("data-solution") == marks[1:]
    assert guest.press(stray).marked("data-solution") == sorted([stray, *marks[1:]])
    assert guest.push("hint").marked("data-hint")[0] in guest.page.marked("data-solution")
    assert guest.press(*guest.page.marked("data-solution")).state == "won"


def test_a_best_is_the_fewest_presses_over_the_boards_of_a_level(guest):
    par = len(answer(BOARD))
    assert "That is your best" in guest.win(BOARD, detour=(0, 0))
    assert f"Best {par + 2}" in guest.open("/grid")
    guest.win(BOARD)
    assert f"Your best is {par}" in guest.win("/grid/5-normal-2", detour=(0, 0) * 5)
    assert f"Your best {par}" in guest.open("/grid/5-normal-3")
    assert "Your best –" in guest.open("/grid/5-hard-3")


@pytest.mark.parametrize("button", ["hint", "solution"])
def test_help_rules_out_a_best_even_after_a_restart(guest, button):
    assert "After a hint or the solution, this board cannot set a best" in guest.open(BOARD)
    guest.push(button)
    assert "Help was used" in guest.push("restart")
    assert "sets no best" in guest.press(*answer(BOARD))
    assert guest.results()["5-normal-1"].items() >= {"stars": 3, "best": None}.items()


def test_a_run_picked_up_part_way_sets_no_best(guest):
    first, *rest = answer(BOARD)
    assert "Picked up from a link, it sets no best" in guest.play(f"{BOARD}/{1 << first:x}", *rest)
    assert guest.results()["5-normal-1"]["best"] is None


def test_later_help_leaves_a_best_alone(guest):
    guest.win(BOARD)
    guest.push("restart")
    guest.push("hint")
    assert f"Best {len(answer(BOARD))}" in guest.open("/grid")


def test_the_clock_runs_through_moves_and_stops_at_the_win(guest, clock):
    first, *rest = answer(BOARD)
    guest.open(BOARD)
    clock.shift(65)
    assert "Time 1:05" in guest.press(first)
    won = guest.press(*rest)
    clock.shift(600)
    assert "Time 1:05" in guest.open(won.url)
