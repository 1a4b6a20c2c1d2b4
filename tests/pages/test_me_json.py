from datetime import datetime, timedelta
from itertools import product

import pytest

from core.accounts.models import Player
from harness.players import PASSWORD
from tests.factories import EntryFactory, SavedAlbumFactory, TowerResultFactory
from tests.playing import NOON, WALK_UP, WALK_UP_PAR

# The key in /me.json of each field that has another name there.
RENAMED = {"touched": "played", "finished": "last_finished"}


def seconds_after_noon(moment):
    return round((datetime.fromisoformat(moment) - NOON) / timedelta(seconds=10)) * 10


def test_it_holds_the_time_of_each_hint_and_each_recent_finish(guest, clock):
    guest.win(WALK_UP)
    clock.shift(60)
    guest.push("restart")
    clock.shift(30)
    guest.push("hint")
    guest.press(1, 1, *WALK_UP_PAR)
    result = guest.results()["walk-up"]
    assert list(map(seconds_after_noon, result["hint_times"])) == [90]
    assert [(seconds_after_noon(each["began"]), each["stars"], each["presses"]) for each in result["finishes"]] == [
        (0, 3, 5),
        (60, 1, 7),
    ]


@pytest.mark.parametrize("hidden", [False, True])
def test_it_says_what_a_curator_has_hidden(ada, hidden):
    Player.objects.update(hidden=hidden)
    SavedAlbumFactory(owner=ada.user.player, hidden=hidden)
    data = ada.data()
    assert (data["hidden"], data["albums"][0]["hidden"]) == (hidden, hidden)


@pytest.mark.parametrize(
    ("key", "factory", "owner"),
    [
        ("results", TowerResultFactory, "player"),
        ("daily", EntryFactory, "player"),
        ("albums", SavedAlbumFactory, "owner"),
    ],
)
def test_no_stored_field_is_left_out(ada, key, factory, owner):
    row = factory(**{owner: ada.user.player})
    stored = {field.name for field in row._meta.fields} - {"id", owner}
    wanted = {RENAMED.get(name, name) for name in stored} if key == "results" else stored
    assert wanted <= set(ada.data()[key][0])


def download_link(player, path):
    (link,) = [link for link in player.open(path).having("href", "a") if link["href"].startswith("/me.json")]
    assert "download" not in link  # with it, a browser would save an error page as the file
    return link["href"]


@pytest.mark.parametrize(("name", "path"), [("Ada", "/account"), *product(("Ada", ""), ("/me", "/privacy"))])
def test_a_download_link_gives_the_same_data_as_a_file(new_player, name, path):
    player = new_player(name)
    player.win(WALK_UP)
    file = player.open(download_link(player, path))
    assert (file.headers["content-disposition"], file.json()) == (
        'attachment; filename="lamplighter.json"',
        player.data(),
    )
    assert "content-disposition" not in player.open("/me.json").headers


@pytest.mark.parametrize("path", ["/account", "/me", "/privacy"])
def test_a_download_after_the_session_has_ended_says_so_and_saves_no_file(ada, path):
    link = download_link(ada, path)
    ada.submit("/account/logout")
    page = ada.open(link)
    assert ("no longer signed in" in page, "content-disposition" in page.headers) == (True, False)
    assert "Download everything" in ada.submit(page.url, username="ada", password=PASSWORD)
