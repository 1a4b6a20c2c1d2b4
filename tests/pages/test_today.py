"""Today's cards, on their own page and on the home page."""

from dataclasses import replace
from datetime import timedelta

import pytest

from lanterns.game import LANTERNS
from tests.playing import DAILY, DAILY_LOGIC, DAILY_ROW, TODAY, answer
from towers.game import TOWERS
from towers.logic.game import LOGIC


@pytest.mark.parametrize("path", ["/", "/today"])
def test_each_card_shows_how_far_the_player_has_got(guest, path):
    def states():
        return {card["href"]: card["data-state"] for card in guest.open(path).having("data-state", "a")}

    assert states() == dict.fromkeys([DAILY, DAILY_ROW, DAILY_LOGIC], "covered")
    for daily in (DAILY_ROW, DAILY):
        guest.open(daily)
        guest.push("start")
    guest.press(*answer(DAILY))
    assert states() == {DAILY: "won", DAILY_ROW: "playing", DAILY_LOGIC: "covered"}
    assert "Two of today’s puzzles are left Your streak: 1 day." in guest.open(path)


@pytest.mark.parametrize("game", [TOWERS, LOGIC, LANTERNS], ids=lambda game: game.slug)
def test_a_cover_is_the_same_whatever_the_puzzle(db, clock, game):
    deal, other = game.daily(TODAY), game.daily(TODAY - timedelta(days=7))
    assert game.stage(deal) != game.stage(replace(deal, puzzle=other.puzzle))
    assert game.covered(deal) == game.covered(replace(deal, puzzle=other.puzzle))
