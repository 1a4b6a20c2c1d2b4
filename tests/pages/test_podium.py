import re

import pytest

from core.daily.ranking import rank_scores
from pages.templatetags.buildings import podium_places
from tests.factories import EntryFactory, UserFactory
from tests.pictures import buildings_on
from tests.playing import DAILY, TODAY

RACE = f"/leaderboard/towers/{TODAY}"


@pytest.mark.parametrize(
    ("scores", "places"),
    [
        ([], [(1, None, 0), (2, None, 0), (3, None, 0)]),
        ([5], [(1, "A", 0), (2, None, 0), (3, None, 0)]),
        ([5, 5], [(1, "A", 0), (1, "B", 0), (3, None, 0)]),
        ([5, 6, 7, 8], [(1, "A", 0), (2, "B", 0), (3, "C", 0)]),
        ([5, 6, 6, 7], [(1, "A", 0), (2, "B", 0), (2, "C", 0)]),
        ([5, 6, 7, 7, 8], [(1, "A", 0), (2, "B", 0), (3, "C", 1)]),
        ([5, 5, 5, 5, 5, 6], [(1, "A", 0), (1, "B", 0), (1, "C", 2)]),
    ],
)
def test_ties_stand_equally_high_and_the_last_place_counts_those_left_out(scores, places):
    rows = list(rank_scores((score, name, 0) for score, name in zip(scores, "ABCDEF", strict=False)))
    assert [(rank, row and row.name, left_out) for rank, row, left_out in podium_places(rows)] == places


def test_a_higher_place_has_more_lit_floors_and_a_vacant_one_is_dark(guest):
    EntryFactory(player=UserFactory(username="Slow").player, seconds=90)
    EntryFactory(player=UserFactory(username="Helped").player, seconds=5, helped=True, stars=1)
    assert buildings_on(guest.open(RACE)) == [
        ("1 Slow 4 presses, 1:30", 12),
        ("2 Helped 4 presses, 0:05 with help", 9),
        ("3", 0),
    ]
    assert buildings_on(guest.open("/leaderboard/week"))[:2] == [
        ("1 Slow 3 stars", 12),
        ("2 Helped 1 star 1 with help", 9),
    ]


def test_a_tie_that_does_not_fit_says_so(guest):
    for user in UserFactory.create_batch(5):
        EntryFactory(player=user.player)
    assert ["and others" in words for words, _ in buildings_on(guest.open(RACE))] == [False, False, True]


def test_guests_and_private_players_are_not_on_the_podium_even_for_themselves(guest, ada):
    ada.submit("/account", private="on")
    for player in (guest, ada):
        player.win(DAILY)
        assert buildings_on(player.open(RACE)) == [("1", 0), ("2", 0), ("3", 0)]


@pytest.mark.parametrize(
    ("ending", "tab"),
    [
        ("", "Day"),
        (f"/logic/{TODAY}", "Day"),
        ("/week", "Week"),
        (f"/month/{TODAY}", "Month"),
        ("/streaks", "Streaks"),
        ("/stars", "Stars"),
    ],
)
def test_each_leaderboard_marks_its_tab(guest, ending, tab):
    main = guest.open(f"/leaderboard{ending}").text.partition("<main")[2]
    assert re.findall(r'aria-current="page"\s*>(\w+)', main) == [tab]
