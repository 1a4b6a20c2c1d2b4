from hashlib import sha256
from math import isqrt, prod

import pytest

from core import gf2
from lanterns.game import LANTERNS, RowDeal
from lanterns.rules import LEVEL_BY_WEEKDAY, LEVELS, PRIMES, deal_row, factors_of, is_square_set
from tests.playing import answer

ROW = "/lanterns/row-2-0"


def rows(level, count):
    return [deal_row(f"row-{level}-{serial}", LEVELS[level]) for serial in range(count)]


def test_the_levels_are_as_published_and_rise_through_the_week():
    assert [(level.lanterns, level.primes) for level in LEVELS] == [(5, 4), (7, 5), (9, 7), (11, 9), (13, 10)]
    assert list(LEVEL_BY_WEEKDAY) == sorted(LEVEL_BY_WEEKDAY)


@pytest.mark.parametrize("number", range(5))
def test_five_hundred_rows_agree_with_brute_force_and_keep_the_rules(number, sweep):
    level = LEVELS[number]
    for serial in sweep(range(500)):
        row = deal_row(f"row-{number}-{serial}", level)
        products = [1]
        for lantern in row.numbers:
            products += [product * lantern for product in products]
        squares = [chosen for chosen, product in enumerate(products) if chosen and isqrt(product) ** 2 == product]
        assert sorted(row.square_sets) == squares
        assert len(squares) == 2 ** (level.lanterns - level.primes) - 1
        assert row.par == min(map(int.bit_count, squares)) >= (3 if number < 2 else 4)
        assert len(set(row.flames)) == level.lanterns
        for lantern, flames in zip(row.numbers, row.flames, strict=True):
            powers = factors_of(lantern)
            assert lantern == prod(prime**power for prime, power in powers.items()) <= 20_000
            assert all(prime in PRIMES[: level.primes] and power <= 2 + (prime <= 5) for prime, power in powers.items())
            assert 1 <= flames.bit_count() <= 4
        deal, at = RowDeal(puzzle=row, name="", path="", title="", level=number), 0
        for _ in range(row.par):
            at ^= 1 << LANTERNS.hint(deal, at)
        assert row.is_won(at)


def test_a_name_deals_the_same_row_for_ever():
    dealt = [row.numbers for level in range(5) for row in rows(level, 50)]
    dealt += [deal_row(f"daily-2026-06-{8 + day:02}", LEVELS[LEVEL_BY_WEEKDAY[day]]).numbers for day in range(7)]
    assert sha256(repr(dealt).encode()).hexdigest()[:16] == "4060dc00449c1753"


def test_the_judge_is_exact_past_floating_point_and_the_empty_set_never_wins():
    assert is_square_set([2**40 + 1, 2**40 + 1])
    assert not is_square_set([2**40, 2**40 + 2])
    assert not is_square_set([])


def test_the_page_shows_the_product_its_split_and_what_is_unpaired(guest):
    page = guest.play("/lanterns/row-1-0", 1, 2)
    assert [int(lantern["data-number"]) for lantern in page.having("data-number")][1:3] == [231, 770]
    assert "177,870 = 2 × 3 × 5 × 7 to the power 2 × 11 to the power 2" in page
    assert "= 421² + 629" in page
    assert "Lit 770. Unpaired flames: 2, 3 and 5." in page
    assert page.having("data-number")[1]["aria-label"] == "231, flames 3, 7 and 11, lit."


def test_a_win_shows_the_root_and_the_next_row(guest):
    page = guest.win(ROW)
    root = isqrt(prod(int(each["data-number"]) for each in page.having("data-number") if each["data-on"] == "1"))
    assert f"= {root:,}², a perfect square" in page
    assert "/lanterns/row-2-1" in guest.open("/lanterns").text


def test_a_hint_puts_out_a_wrong_lantern_first_and_says_the_same_twice(guest):
    row = rows(2, 1)[0]
    wrong = next(cell for cell in range(9) if not (row.goal(1 << cell) >> cell) & 1)
    guest.play(ROW, wrong)
    assert guest.push("hint").marked("data-hint") == guest.push("hint").marked("data-hint") == [wrong]


def test_showing_a_square_set_marks_all_of_it_and_is_counted(guest):
    guest.open(ROW)
    marks = guest.push("solution").marked("data-solution")
    assert marks == answer(ROW) == list(gf2.bits(rows(2, 1)[0].goal(0)))
    guest.press(*marks)
    assert guest.results()["row-2-0"].items() >= {"game": "lanterns", "stars": 1, "helped": True}.items()
