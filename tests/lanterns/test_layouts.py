import re

import pytest

from lanterns.rules import LEVELS, deal_row
from tests.playing import DAILY_ROW, answer

ROW = "/lanterns/row-2-0"


def choose(player, layout):
    return player.post("/lanterns/layout", layout=layout, next=player.page.hidden_fields["next"])


@pytest.mark.parametrize("layout", ["flames", "columns", "numbers"])
@pytest.mark.parametrize("path", [ROW, DAILY_ROW])
def test_changing_the_layout_keeps_the_run(guest, path, layout):
    first, *rest = answer(path)
    numbers = [cell["data-number"] for cell in guest.play(path, first).having("data-cell")]
    assert [cell["data-number"] for cell in choose(guest, layout).having("data-cell")] == numbers
    assert guest.press(*rest).state == "won"
    assert [result["stars"] for result in guest.results().values()] == [3]


def test_in_columns_each_prime_has_its_own(guest):
    guest.play(ROW, 0)
    lines = re.findall(r"((?:<i>(?:<b[^>]*>\d+</b>)?</i>){2,})", choose(guest, "columns").text)
    shown = [re.findall(r"<i>(?:<b[^>]*>)?(\d*)", line) for line in lines]
    numbers = deal_row("row-2-0", LEVELS[2]).numbers

    def columns(number):
        powers = {prime: max(n for n in range(20) if number % prime**n == 0) for prime in (2, 3, 5, 7, 11, 13, 17)}
        return [str(prime) if power % 2 else "" for prime, power in powers.items()]

    assert shown == [*map(columns, numbers), columns(numbers[0])]


def test_hidden_flames_are_neither_drawn_nor_spoken_and_stay_hidden_on_the_next_row(guest):
    guest.open(ROW)
    choose(guest, "numbers")
    page = guest.play("/lanterns/row-2-1", 0)
    assert not re.search(r'class="(prime|flame|odd)|Unpaired', page.text)
    assert all(re.fullmatch(r"\d+, (lit|dark)\.", cell["aria-label"]) for cell in page.having("data-cell"))


def test_an_unknown_layout_is_refused_in_the_form_and_ignored_in_the_cookie(guest):
    guest.cookies["lanterns"] = "sideways"
    assert 'class="prime"' in guest.open(ROW).text
    assert "one of flames, columns, numbers" in choose(guest, "sideways")
