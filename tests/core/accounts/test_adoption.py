from datetime import timedelta

import pytest

from core.accounts.models import Player
from core.daily.models import Entry
from tests.playing import DAILY, DAILY_ROW, TODAY, WALK_UP, answer

GRID = "/grid/3-easy-1"
PAR = len(answer(DAILY))


def entry(player):
    (only,) = player.data()["daily"]
    return only["presses"] - len(answer(DAILY)) if only["finished"] else None, only["seconds"], only["helped"]


def test_signing_up_adopts_results_and_albums_and_ends_the_old_cookie(guest, new_player):
    guest.win(WALK_UP)
    guest.save_album(title="Mine")
    thief = new_player()
    thief.cookies["guest"] = guest.cookies["guest"].value
    guest.sign_up("Ada")
    data = guest.data()
    assert (data["name"], data["results"][0]["stars"], data["albums"][0]["title"]) == ("Ada", 3, "Mine")
    assert thief.data() == new_player().data()
    assert not any(thief.data().values())
    guest.submit("/account/logout")
    assert guest.data() == thief.data()
    assert guest.cookies["guest"].value != thief.cookies["guest"].value


@pytest.mark.parametrize("better", ["guest", "account"])
def test_the_better_stars_and_best_win_and_helped_is_kept(guest, ada, better):
    strong, weak = (guest, ada) if better == "guest" else (ada, guest)
    strong.win(GRID)
    weak.win(GRID, detour=(0, 0))
    weak.push("restart")
    weak.push("hint")
    guest.sign_in("ada")
    par = len(answer(GRID))
    assert (
        ada.results()["3-easy-1"].items()
        >= {"stars": 3, "presses": par, "best": par, "hints": 0, "helped": True}.items()
    )


def test_progress_that_is_not_mine_stays_with_the_browser(guest, ada):
    guest.win(WALK_UP)
    guest.sign_in("ada", not_mine="on")
    assert guest.results() == {}
    guest.submit("/account/logout")
    assert list(guest.results()) == ["walk-up"]


@pytest.mark.parametrize(("hint", "stars"), [(False, 3), (True, 1)])
def test_a_run_carries_on_through_signing_in(guest, ada, hint, stars):
    ada.win(WALK_UP, detour=(1, 1))
    guest.play(WALK_UP, 0, 2)
    page = guest.push("hint") if hint else guest.page
    sign_in_url = next(link["href"] for link in page.having("href") if link["href"].startswith("/account/login"))
    assert guest.submit(sign_in_url, username="ada", password="a long lamp post").presses == 2
    guest.press(4, 6, 8)
    assert f"{stars} of 3 stars" in guest.page.text.split('class="note"')[1]
    assert ada.results()["walk-up"]["stars"] == max(stars, 2)


def test_the_guests_better_finish_replaces_the_accounts(guest, ada, clock):
    guest.win(DAILY)
    clock.shift(60)
    ada.win(DAILY, detour=(0, 0))
    assert f"Your finish as a guest replaces your account’s ({PAR + 2} presses in 0:00)" in guest.sign_in("ada")
    assert entry(ada) == (0, 0, False)


def test_a_dropped_finish_is_explained_on_the_way_to_the_next_page(guest, ada, clock):
    ada.win(DAILY)
    clock.shift(60)
    guest.win(DAILY, detour=(0, 0))
    page = guest.sign_in("ada", next=WALK_UP)
    assert "Daily tower, 10 June 2026." in page
    assert f"Your entry is {PAR} presses in 0:00." in page
    assert f"Your finish as a guest ({PAR + 2} presses in 0:00) is dropped, because your account’s took fewer" in page
    assert f'href="{WALK_UP}">Go on' in page.text
    assert entry(ada) == (0, 0, False)


@pytest.mark.parametrize(("earlier", "latest"), [("tower", "lanterns"), ("lanterns", "tower")])
def test_of_many_changes_the_latest_are_explained_whatever_the_game(guest, ada, clock, earlier, latest):
    for days, game in enumerate([earlier] * 4 + [latest]):
        clock.shift(24 * 3600 if days else 0)
        for player in (ada, guest):
            player.win(f"/{game}/daily-{TODAY + timedelta(days)}")
            clock.shift(60)
    page = guest.sign_in("ada")
    assert ("14 June" in page, "10 June" in page, "1 more change" in page) == (True, False, True)


def test_a_sign_in_that_changes_nothing_goes_straight_on(guest, ada):
    ada.win(DAILY_ROW)
    guest.win(DAILY)
    assert guest.sign_in("ada", next=WALK_UP).url == WALK_UP


@pytest.mark.parametrize("helped", ["guest", "account"])
def test_help_that_either_side_had_before_a_finish_counts(guest, ada, helped):
    peeker, finisher = (guest, ada) if helped == "guest" else (ada, guest)
    for path in (DAILY, GRID):
        peeker.play(path)
        peeker.push("hint")
        finisher.win(path)
    page = guest.sign_in("ada")
    assert "counts as helped, because you had used help" in page
    assert "with help and one star" in page
    assert "Light Grid: a best no longer counts on 1 board" in page
    assert (entry(ada), ada.data()["daily"][0]["stars"]) == ((0, 0, True), 1)
    assert ada.results()["3-easy-1"]["best"] is None
    assert ada.open(f"/leaderboard/towers/{TODAY}.json").json()["entries"][0]["helped"] is True


def test_finishes_from_before_the_other_sides_help_stand_and_later_ones_do_not(guest, ada):
    for path in (DAILY, GRID):
        guest.win(path, detour=(0, 0))
        ada.play(path)
        ada.push("hint")
        guest.win(path)
    assert f"({PAR} presses in 0:00) counts as helped, because you had used help while signed in" in guest.sign_in(
        "ada"
    )
    assert entry(ada) == (2, 0, False)
    assert ada.results()["3-easy-1"]["best"] == len(answer(GRID)) + 2


@pytest.mark.parametrize("help_first", [False, True])
def test_a_best_is_judged_by_when_it_was_set_however_many_finishes_follow(guest, ada, help_first):
    steps = [lambda: guest.win(GRID), lambda: (ada.play(GRID), ada.push("hint"))]
    for step in steps[::-1] if help_first else steps:
        step()
    for _ in range(8):
        guest.win(GRID, detour=(0, 0))
    assert ("no longer counts" in guest.sign_in("ada")) == help_first
    assert ada.results()["3-easy-1"]["best"] == (None if help_first else len(answer(GRID)))


def test_a_second_sign_in_does_not_bring_a_helped_best_back(guest, ada, new_player):
    ada.play(GRID)
    ada.push("hint")
    guest.win(GRID)
    guest.sign_in("ada")
    other = new_player()
    other.play(GRID)
    other.push("hint")
    ada.win(GRID)
    other.sign_in("ada")
    assert ada.results()["3-easy-1"]["best"] is None


def test_early_help_is_not_pushed_out_of_the_record_by_later_help(guest, ada, monkeypatch):
    monkeypatch.setattr("core.play.models.MAX_HINT_TIMES", 3)
    ada.play(DAILY)
    ada.push("hint")
    guest.win(DAILY)
    for _ in range(4):
        ada.push("restart")
        ada.push("hint")
    guest.sign_in("ada")
    assert (entry(ada)[2], len(ada.results()[f"daily-{TODAY}"]["hint_times"])) == (True, 3)


def test_help_taken_with_no_start_in_the_hour_after_midnight_counts(guest, ada, clock):
    ada.play(DAILY)
    clock.shift(12 * 3600)
    guest.open(DAILY)
    guest.push("hint")
    ada.win(DAILY)
    guest.sign_in("ada")
    assert entry(ada)[2] is True


@pytest.mark.parametrize(("voided", "still_voided"), [("account", True), ("guest", False)])
def test_a_void_is_neither_lifted_by_a_merge_nor_passed_to_the_accounts_finish(guest, ada, voided, still_voided):
    guest.win(DAILY)
    ada.win(DAILY, detour=(0, 0))
    Entry.objects.filter(player__user__isnull=voided == "guest").update(voided=True)
    assert "a curator has voided" in guest.sign_in("ada")
    assert "replaces" not in guest.page
    assert (ada.data()["daily"][0]["voided"], entry(ada)[0]) == (still_voided, 2)


def test_a_guests_finish_is_timed_from_the_accounts_earlier_start(guest, ada, clock):
    ada.play(DAILY)
    clock.shift(3 * 3600 + 9)
    guest.play(DAILY)
    clock.shift(6)
    guest.press(*answer(DAILY))
    page = guest.sign_in("ada")
    assert "Your time as a guest was 0:06, but there is one clock" in page
    assert f"Your entry is {PAR} presses in 3:00:15." in page
    assert "you had pressed Start while signed in at 12:00 UTC" in page
    assert entry(ada) == (0, 10815, False)


def test_an_accounts_finish_keeps_its_time_against_a_guests_earlier_start(guest, ada, clock):
    guest.play(DAILY)
    clock.shift(3600)
    ada.win(DAILY)
    assert guest.sign_in("ada").url == "/me"
    assert entry(ada) == (0, 0, False)


def test_a_shorter_finish_that_loses_because_of_help_is_told_that(guest, ada):
    ada.win(DAILY, detour=(0, 0))
    ada.push("restart")
    ada.push("hint")
    guest.win(DAILY)
    assert "counts as helped, because you had used help while signed in before it" in guest.sign_in("ada")
    assert "is dropped, because your account’s had no help" in guest.page


def test_signing_in_during_a_race_says_that_its_clock_began_earlier_and_shows_that(guest, ada, clock):
    ada.play(DAILY)
    clock.shift(3600)
    here = guest.play(DAILY, 0).url
    assert "Your time will run from earlier, because" in guest.sign_in("ada", next=here)
    assert int(guest.open(here).having("data-seconds")[0]["data-seconds"]) >= 3600


def test_a_guests_finish_stands_against_the_accounts_later_start_and_help(guest, ada, clock):
    guest.win(DAILY)
    clock.shift(60)
    ada.play(DAILY)
    ada.push("hint")
    guest.sign_in("ada")
    assert entry(ada) == (0, 0, False)


@pytest.mark.parametrize("first", ["guest", "account"])
def test_of_two_starts_the_earlier_holds_and_so_does_help(guest, ada, clock, first):
    early, late = (guest, ada) if first == "guest" else (ada, guest)
    early.play(DAILY)
    early.push("hint")
    clock.shift(60)
    late.play(DAILY)
    guest.sign_in("ada")
    ada.win(DAILY)
    assert entry(ada) == (0, 60, True)


def test_a_failure_half_way_adopts_nothing(guest, monkeypatch):
    def fail(request, user):
        raise ZeroDivisionError

    guest.win(WALK_UP)
    monkeypatch.setattr("django.contrib.auth.login", fail)
    with pytest.raises(ZeroDivisionError):
        guest.sign_up("Ada")
    assert list(guest.results()) == ["walk-up"]
    assert Player.objects.get().user is None


def test_signing_up_again_after_a_lost_answer_loses_nothing_and_helps_no_other_browser(guest, new_player):
    guest.win(WALK_UP)
    guest.open("/account/signup")
    before = {name: cookie.value for name, cookie in guest.cookies.items()}
    guest.sign_up("Ada")
    guest.cookies.clear()
    guest.cookies.load(before)
    assert "Your recovery code" in guest.sign_up("Ada")
    assert list(guest.results()) == ["walk-up"]
    assert "Somebody has that name" in new_player().sign_up("Ada")


def test_after_signing_in_a_run_shows_the_accounts_best(guest, ada):
    ada.win(GRID)
    here = guest.play(GRID, 0).url
    assert f"Your best {len(answer(GRID))}" in guest.sign_in("ada", next=here)


def test_no_language_switch_is_offered_beside_what_a_merge_says_which_it_would_lose(ada, guest, clock):
    guest.win(DAILY, detour=(0, 0))
    clock.shift(60)
    ada.win(DAILY)
    page = guest.sign_in("Ada")
    assert page.url.startswith("/account/merged")
    assert 'action="/language"' not in page.text
