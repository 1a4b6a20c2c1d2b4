import random
from collections import Counter
from datetime import date, timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.accounts.models import Player
from core.daily import scores
from core.daily.models import Entry, Standing, Tally
from core.daily.ranking import Leaderboard
from core.daily.scores import best_streak, streak_on
from core.daily.standings import scores_of
from tests.factories import EntryFactory, PlayerFactory, StandingFactory, TallyFactory, UserFactory
from tests.playing import DAILY, DAILY_ROW, NOON, TODAY, WALK_UP

TODAYS_RACE = scores.race_key("towers", TODAY)


def crowd(count):
    """Finishers of today's tower, a quarter of them guests, with many ties."""
    rng = random.Random(0)
    players = [UserFactory().player if number % 4 else PlayerFactory() for number in range(count)]
    for player in players:
        presses, seconds = rng.randint(4, 6), rng.randrange(0, 30, 3)
        EntryFactory(player=player, day=TODAY, presses=presses, seconds=seconds, helped=rng.random() < 0.2, stars=2)
    return players


def assert_same_as_a_rebuild():
    wanted = {
        (p.id, leaderboard, *score, p.listed)
        for p in Player.objects.all()
        for leaderboard, score in scores_of(p.id).items()
    }
    assert set(Standing.objects.values_list("player", "leaderboard", "score", "helped", "listed")) == wanted
    total = Counter((leaderboard, scores.band_floor(score)) for _, leaderboard, score, _, _ in wanted)
    listed = Counter((leaderboard, scores.band_floor(score)) for _, leaderboard, score, _, on in wanted if on)
    tallies = Tally.objects.exclude(total=0, listed=0).values_list("leaderboard", "floor", "listed", "total")
    assert set(tallies) == {(*band, listed[band], count) for band, count in total.items()}


def test_every_rank_and_neighbour_is_what_sorting_the_entries_gives(db):
    players = crowd(48)
    keys = {e.player_id: (e.helped, e.presses, e.seconds) for e in Entry.objects.all()}
    rank = {str(p): 1 + sum(keys[o.id] < keys[p.id] for o in players if o.listed) for p in players}
    top = Leaderboard(TODAYS_RACE, length=20).top
    assert [row.rank for row in top] == sorted(rank[str(p)] for p in players if p.listed)[:20]
    assert sum(Leaderboard(TODAYS_RACE).times().values()) == Leaderboard(TODAYS_RACE).total == 48
    for player in players:
        leaderboard = Leaderboard(TODAYS_RACE, player.id, str(player), length=20)
        rows = leaderboard.around
        assert [row.rank for row in rows] == [rank[row.name] for row in rows] == sorted(row.rank for row in rows)
        assert sum(row.you for row in rows) == 1
        assert len(rows) >= 3
        names = [row.name for part in leaderboard.sections for row in part]
        assert (names.count(str(player)), len(set(names))) == (1, len(names))


def test_no_pages_query_count_grows_with_the_leaderboard(ada):
    def count(path):
        with CaptureQueriesContext(connection) as queries:
            assert ada.open(path).status == 200
        return len(queries)

    endings = ("", f"/towers/{TODAY}", "/week", "/month", "/streaks", "/stars")
    paths = ["/", "/today", "/me", "/player/ada", *(f"/leaderboard{ending}" for ending in endings)]
    ada.win(DAILY, detour=(0, 0) * 3)
    few = {path: count(path) for path in paths}
    crowd(30)
    assert {path: count(path) for path in paths} == few


def test_standings_and_tallies_equal_a_rebuild_through_a_players_life(new_player, clock):
    ada, guest, lapsed, other = new_player("Ada"), new_player(), new_player(), new_player("Bea")
    for player in (ada, guest, lapsed, other):
        player.win(DAILY, detour=(0, 0))
        player.win(WALK_UP)
    guest.win(DAILY_ROW)
    clock.shift(86400)
    steps = [
        lambda: guest.win(f"/tower/daily-{TODAY + timedelta(1)}"),
        lambda: guest.sign_in("ada"),
        lambda: ada.submit("/account", private="on"),
        lambda: other.submit("/account/delete", password="a long lamp post"),
        lambda: (clock.shift(400 * 86400), call_command("prune", verbosity=0)),
    ]
    for step in steps:
        step()
        assert_same_as_a_rebuild()
    assert Leaderboard(TODAYS_RACE).total == 1


def test_the_command_mends_missing_false_and_miscounted_standings(db, capsys, monkeypatch):
    monkeypatch.setattr("core.daily.standings.PLAYERS_A_BATCH", 3)
    lost, *_ = crowd(8)
    Standing.objects.filter(player=lost).delete()
    StandingFactory()
    TallyFactory(leaderboard=TODAYS_RACE)
    call_command("rebuild_standings")
    assert_same_as_a_rebuild()
    assert (Leaderboard(TODAYS_RACE).total, "standings of 2 players" in capsys.readouterr().out) == (8, True)
    call_command("rebuild_standings")
    assert "of 0 players, and 0 tallies" in capsys.readouterr().out


def test_the_migration_to_one_star_leaves_what_a_rebuild_would(db):
    rng = random.Random(1)
    for player in crowd(8):
        for back in rng.sample(range(1, 16), 12):
            fields = {"helped": rng.random() < 0.4, "voided": rng.random() < 0.1, "stars": rng.randint(1, 3)}
            EntryFactory(player=player, day=TODAY - timedelta(back), seconds=rng.randrange(400), **fields)
    Standing.objects.update(helped=0)
    import_module("core.daily.migrations.0005_one_star_with_help").correct(apps, None)
    assert set(Entry.objects.filter(helped=True).values_list("stars", flat=True)) == {1}
    assert set(Entry.objects.filter(helped=False).values_list("stars", flat=True)) == {1, 2, 3}
    assert_same_as_a_rebuild()


def test_the_command_moves_tallies_into_new_bands(db, monkeypatch):
    crowd(20)
    monkeypatch.setattr(scores, "BANDS", (0, 33))
    call_command("rebuild_standings", verbosity=0)
    quick = Entry.objects.filter(seconds__lt=33).count()
    assert Leaderboard(TODAYS_RACE).times() == {0: quick, 33: 20 - quick}


def test_the_week_and_month_add_up_stars_and_then_time(new_player, clock):
    ada, bea, cy = map(new_player, ("Ada", "Bea", "Cyd"))
    clock.move_to(NOON - timedelta(3))
    cy.win(f"/tower/daily-{TODAY - timedelta(3)}")
    clock.move_to(NOON)
    ada.play(DAILY)
    clock.shift(30)
    for player in (ada, bea, cy):
        player.win(DAILY)
    for player in (ada, bea):
        player.win(DAILY_ROW, detour=(0, 0))
    assert "1 Bea 5 0:00 2 Ada 5 0:30 3 Cyd 3 0:00" in ada.open("/leaderboard/week")
    assert "1 Cyd 6 0:00 2 Bea 5" in ada.open("/leaderboard/month")
    assert "1 Ada 1 1 Bea 1 1 Cyd 1" in ada.open("/leaderboard/streaks")


def test_campaign_stars_count_campaign_towers_alone(ada):
    ada.win(WALK_UP, detour=(1, 1))
    ada.play("/tower/first-light", 2)
    ada.win("/tower/random-1")
    assert "1 Ada 5" in ada.open("/leaderboard/stars")


@pytest.mark.parametrize(
    ("history", "current", "best"),
    [
        ("", 0, 0),
        ("xxx", 3, 3),
        ("xxx.", 3, 3),  # today is not over
        ("xxx..", 3, 3),  # and yesterday is forgiven
        ("xxx...", 0, 3),
        ("xx.xx", 4, 4),
        ("xxx..xx", 2, 3),
        ("xxx.xxxxx.x", 6, 8),  # two misses within seven days, as in the manual
        ("xxx.xxxxx..", 5, 8),
        ("xxx.xxxxx.x...", 0, 8),
        ("xxx.xxxxxx.x", 10, 10),
    ],
)
def test_a_streak_lives_through_missed_days_that_are_a_week_apart(history, current, best):
    played = {TODAY - timedelta(back) for back, mark in enumerate(reversed(history)) if mark == "x"}
    assert (streak_on(played, TODAY), best_streak(played)) == (current, best)


def test_a_streak_leaves_the_board_when_it_lapses(ada, clock):
    ada.win(DAILY)
    seen = []
    for _ in range(4):
        seen.append("1 Ada 1" in ada.open("/leaderboard/streaks"))
        clock.shift(86400)
    assert seen == [True, True, True, False]
    assert "Current streak 0 Best streak 1" in ada.open("/player/ADA")


@pytest.mark.parametrize(("kind", "pages"), [("week", 24), ("month", 6)])
def test_a_week_or_month_can_be_browsed_back_to_the_first_and_forward_again(guest, kind, pages):
    EntryFactory(player=UserFactory(username="Early").player, day=date(2026, 1, 2))

    def follow(rel):
        seen = 1
        while links := [link["href"] for link in guest.page.having("rel", "a") if link["rel"] == rel]:
            assert guest.open(links[0]).status == 200
            seen += 1
        return seen

    assert "Early" not in guest.open(f"/leaderboard/{kind}")
    assert (follow("prev"), guest.page.table_rows) == (pages, [["1", "Early", "3", "0:30"]])
    assert (follow("next"), f"This {kind}" in guest.page) == (pages, True)
