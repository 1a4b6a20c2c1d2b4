"""The admin's figures, held to plain counts of what was played."""

import random
from collections import Counter
from datetime import timedelta
from statistics import median

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from core.charts import count_bars, time_bars
from core.clock import DAY
from core.daily.models import Entry
from core.stats.models import DayTotal
from core.text import duration
from harness.players import PASSWORD
from tests.factories import EntryFactory
from tests.playing import DAILY, NOON, TODAY, WALK_UP, answer, writes

QUICK = "/tower/first-light"


@pytest.fixture(autouse=True)
def _current_totals(monkeypatch):
    cache.clear()
    # On PostgreSQL a total waits for the commit, and a test's transaction has none.
    monkeypatch.setattr(transaction, "on_commit", lambda function, **options: function())


def activity(curator):
    """Players, finishes, sign-ups and returns, for each day that has any. The first rows are today's dailies."""
    rows = {day: [int(cell.split()[0]) for cell in cells] for day, *cells in curator.open("/admin/").table_rows[3:]}
    assert len(rows) == 90
    return {day: figures for day, figures in rows.items() if any(figures)}


def races(curator, game="towers", fresh=True):
    if fresh:
        cache.clear()
    rows = curator.open(f"/admin/dailies/{game}/").table_rows
    return {day: (int(starts), int(finishes.split()[0]), time) for day, starts, finishes, time in rows}


def plain_races(game):
    found = {}
    entries = list(Entry.objects.filter(game=game))
    for day in {entry.day for entry in entries}:
        started = [entry for entry in entries if entry.day == day]
        times = [entry.seconds for entry in started if entry.finished and not entry.voided]
        found[f"{day:%a} {day.day} {day:%b}"] = (
            len(started),
            len(times),
            duration(round(median(times))) if times else "–",
        )
    return found


def test_five_days_of_play_merges_voids_and_deletions_add_up(curator, new_player, clock):
    rng, finishes, signups = random.Random(3), Counter(), Counter({TODAY: 1})
    browsers = [new_player() for _ in range(8)]
    played = {browser: set() for browser in browsers}
    days = [TODAY + number * DAY for number in range(5)]
    for number, day in enumerate(days):
        clock.move_to(NOON + number * DAY)
        for browser in rng.sample(browsers, 6):
            played[browser].add(day)
            browser.play(path := f"/{rng.choice(['tower', 'tower', 'lanterns'])}/daily-{day}")
            clock.shift(rng.randrange(200))
            if not browser.page.links or rng.random() < 0.3:
                continue
            browser.press(*answer(path))
            browser.win(QUICK)
            browser.open(browser.page.url)  # a reload
            finishes[day] += 2
        if number < 3:
            browsers[number].sign_up(f"Player{number}")
            signups[day] += 1
        if number >= 2:
            guest = browsers.pop()
            guest.sign_in(f"Player{number - 2}")
            played[browsers[number - 2]] |= played.pop(guest)
            entry = Entry.objects.ranked().filter(game="towers").earliest("pk")
            curator.submit("/admin/daily/entry/", action="void", _selected_action=entry.pk)
    browsers[0].submit("/account/delete", password=PASSWORD)
    assert {game: races(curator, game) for game in ("towers", "lanterns")} == {
        game: plain_races(game) for game in ("towers", "lanterns")
    }
    assert activity(curator) == {
        f"{day.day} Jun": [
            sum(day in each for each in played.values()),
            finishes[day],
            signups[day],
            sum({day - DAY, day} <= each for each in played.values()),
        ]
        for day in days
    }


def test_a_replay_counts_and_leaves_the_earlier_day_as_it_was(curator, guest, clock):
    guest.win(QUICK)
    clock.shift(DAY)
    guest.win(QUICK)
    guest.win(QUICK)
    assert activity(curator) == {"10 Jun": [1, 1, 1, 0], "11 Jun": [1, 2, 0, 1]}
    assert "Players today 1 Finishes today 2 Sign-ups today 0 Albums" in curator.page
    assert curator.page.table_rows[3][-1] == "1 (100%)"


def test_signing_in_shows_that_a_new_guest_was_a_return(curator, ada, guest, clock):
    ada.win(QUICK)
    clock.shift(DAY)
    guest.play(WALK_UP)
    guest.push("hint")
    assert activity(curator)["11 Jun"] == [1, 0, 0, 0]
    guest.sign_in("Ada")
    ada.win(QUICK)
    assert activity(curator)["11 Jun"] == [1, 1, 0, 1]


def test_browsing_and_the_front_page_write_nothing(curator, guest):
    with CaptureQueriesContext(connection) as queries:
        guest.play(WALK_UP, 1, 2)
        curator.open("/admin/")
    assert writes(queries) == []


def test_a_finish_that_is_not_saved_is_not_counted(curator, guest, settings):
    settings.NEW_RESULTS_PER_HOUR = 0
    guest.win(QUICK)
    assert activity(curator) == {"10 Jun": [0, 0, 1, 0]}


def test_a_race_takes_finishes_through_its_last_hour(curator, ada, clock):
    clock.move_to(NOON + timedelta(hours=11, minutes=59))
    ada.play(DAILY)
    clock.shift(120)
    assert races(curator) == {"Wed 10 Jun": (1, 0, "–")}
    ada.press(*answer(DAILY))
    clock.shift(3600)
    assert races(curator) == {"Wed 10 Jun": (1, 1, "2:00")}


def test_a_closed_race_is_counted_every_ten_minutes_and_an_open_one_always(curator, clock):
    EntryFactory(day=TODAY - DAY)
    assert races(curator) == {"Tue 9 Jun": (1, 1, "0:30")}
    Entry.objects.update(voided=True)
    EntryFactory(day=TODAY)
    assert races(curator, fresh=False) == {"Tue 9 Jun": (1, 1, "0:30"), "Wed 10 Jun": (1, 1, "0:30")}
    clock.shift(600)
    assert races(curator, fresh=False)["Tue 9 Jun"] == (1, 0, "–")


def test_the_front_page_has_todays_races_and_a_median_of_two_lies_between_them(curator):
    for seconds in (10, 20, 40, 500):
        EntryFactory(game="logic", seconds=seconds)
    EntryFactory(game="logic", finished=None, seconds=0)
    assert ["5", "4 (80%)", "0:30"] in [row[1:] for row in curator.open("/admin/").table_rows[:3]]


def test_the_front_page_says_which_days_were_rebuilt_while_it_shows_any(curator, clock):
    assert "rebuilt" not in curator.open("/admin/")
    DayTotal.objects.update(rebuilt=True)
    assert "began to keep these totals on 10 June" in curator.open("/admin/")
    clock.shift(90 * DAY)
    assert "rebuilt" not in curator.open("/admin/")


def test_the_days_that_somebody_played_are_theirs_to_download_and_go_after_90_days(ada, clock):
    ada.win(QUICK)
    for later, kept in ((90, [str(TODAY)]), (91, [])):
        clock.move_to(NOON + later * DAY)
        call_command("prune", verbosity=0)
        assert ada.data()["active_days"] == kept


def test_a_dailys_figures_are_for_staff_and_an_unknown_daily_is_not_found(curator, ada):
    assert ada.open("/admin/dailies/towers/").url.startswith("/admin/login/")
    assert "Nobody has started" in curator.open("/admin/dailies/towers/")
    assert curator.open("/admin/dailies/grid/").status == 404


@pytest.mark.parametrize(
    ("highest", "levels"),
    [
        (0, ["2", "1"]),
        (11, ["20", "10"]),
        (1000, ["1,000", "500"]),
        (100_001, ["200k", "100k"]),
        (10**6, ["1M", "500k"]),
    ],
)
def test_a_charts_scale_is_round_and_holds_its_tallest_bar(highest, levels):
    assert list(count_bars([TODAY], [highest]).levels.values()) == [*levels, "0"]


def test_one_clock_that_was_left_running_does_not_flatten_the_chart_of_times():
    chart = time_bars([TODAY] * 4, [30, 0, 60, 20_000])
    assert (chart.levels[0], chart.bars) == ("4:00+", ["M1.5 80v-10.0M7.5 80v-20.0M10.5 80v-80.0"])
