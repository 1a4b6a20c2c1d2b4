import pytest

from core.accounts.models import Player
from core.hooks import Hooks
from tests.playing import DAILY, WALK_UP, answer

GRID = "/grid/3-easy-1"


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
    assert thief.data() == {"name": None, "results": [], "albums": [], "daily": [], "leagues": []}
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


def test_an_accounts_ranked_daily_survives_a_better_and_earlier_one(guest, ada, clock):
    guest.win(DAILY)
    clock.shift(60)
    ada.win(DAILY, detour=(0, 0))
    guest.sign_in("ada")
    assert entry(ada) == (2, 0, False)


def test_a_guests_finish_is_timed_from_the_accounts_earlier_start(guest, ada, clock):
    ada.play(DAILY)
    clock.shift(60)
    guest.win(DAILY)
    guest.sign_in("ada")
    assert entry(ada) == (0, 60, False)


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
    def fail(guest, account):
        raise ZeroDivisionError

    guest.win(WALK_UP)
    monkeypatch.setattr("albums.hooks.hooks", Hooks(adopt_guest=fail))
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
