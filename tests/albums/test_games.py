"""Games as albums."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from albums import models as storage
from albums.models import SavedAlbum
from albums.parser import parse
from core import gf2
from core.play.run import MAX_UNDOS
from tests.albums.editor import editor_fields
from tests.factories import PackTowerFactory
from tests.playing import DAILY, DAILY_LOGIC, DAILY_ROW, TODAY, WALK_UP, batch
from towers.models import Campaign
from towers.rules.formats import own_name
from towers.rules.plan import CUSTOM, Plan
from towers.scene.looks import LOOKS

GAMES = ["/tower/great-beacon/8000000000000001", "/grid/7-hard-1/3", "/lanterns/row-4-0/3", "/logic/daily-2026-01-01/1"]
# Each switch flips all the other 63 windows.
DENSE = "/tower/" + own_name(Plan(("." * 8,) * 8, CUSTOM, wires=tuple(2**64 - 1 - (1 << cell) for cell in range(64))))
LARGEST = ["/tower/great-beacon", DENSE, "/grid/7-hard-1", "/lanterns/row-4-0", "/logic/ring-3-1"]


def link(page, words):
    return next(each["href"] for each in page.having("href", "a") if words in each["href"])


def presses(text):
    """The cells that a command file of The Walk-Up names."""
    names = {f"# Press floor {3 - cell // 3}, window {cell % 3 + 1}": cell for cell in range(9)}
    return [names[line] for line in text.split("\n") if line in names]


def keep(player, address):
    page = player.open(address)
    return player.post(page.action("keep"), **page.hidden_fields)


def kept():
    return SavedAlbum.objects.filter(featured=False)


def test_a_game_is_an_album_of_colour_commands(guest):
    text = guest.open(f"{WALK_UP}/11/album.txt").text
    descriptions = [snapshot.description for snapshot in parse(text)]
    assert descriptions == ["0 of 9 windows lit", "3 of 9 windows lit", "4 of 9 windows lit"]
    later = text.split("windows lit\n", 1)[1]
    assert {line.split()[0] for line in later.split("\n") if line} == {"#", "color", "snapshot"}
    assert presses(text) == [0, 4]
    assert "in reading order" in guest.open(f"{WALK_UP}/11/album")
    assert not kept().exists()


def test_the_order_played_goes_with_the_link_to_every_page_and_download(guest, new_player):
    guest.play(WALK_UP, 8, 1, 0, 1, 4, 7)
    assert "/album" not in guest.open(guest.page.undo_link).text.partition("<main")[2].partition("</main")[0]
    friend = new_player()
    page = friend.open(link(guest.press(2, 6), "/album?"))
    assert "Snapshot 1 of 8" in page
    assert "shown in the order played" in page
    links = [each["href"] for each in page.having("href", "a") if each["href"].startswith(f"{WALK_UP}/155/album")]
    assert len(links) >= 10
    assert all("?order=8.1.0.1.4.2.6" in each for each in links)
    assert presses(friend.open(link(page, ".txt")).text) == [8, 1, 0, 1, 4, 2, 6]
    assert friend.open(link(page, "play")).headers["refresh"].endswith("/album/2?order=8.1.0.1.4.2.6&play")


def test_a_run_token_gives_the_order_too(guest):
    path, _, query = guest.play(WALK_UP, 8, 0, 4).url.partition("?")
    assert presses(guest.open(f"{path}/album.txt?{query}").text) == [8, 0, 4]


def test_a_game_that_was_picked_up_says_where_its_order_begins(guest):
    page = guest.open(link(guest.play(f"{WALK_UP}/14", 8, 0, 6), "/album?"))
    assert "Up to snapshot 3, the presses are in reading order" in page
    assert presses(guest.open(link(page, ".txt")).text) == [2, 4, 8, 0, 6]


def test_a_game_longer_than_its_trail_still_ends_where_it_stands(guest):
    played = [8, 6, 2, *[1, 3] * 28, 5, 5, 4, 0]
    page = guest.open(link(guest.open(batch(guest.open(WALK_UP), *played)), "/album?"))
    assert presses(guest.open(link(page, ".txt")).text) == [2, 6, 8, *played[3:]]


@pytest.mark.parametrize("order", ["9", "4..0", "x", "-1", "٤", "9" * 5000], ids=lambda order: order[:5])
def test_an_order_that_cannot_be_played_gives_reading_order(guest, order):
    page = guest.open(f"{WALK_UP}/11/album?order={order}")
    assert "Snapshot 1 of 3" in page
    assert "in reading order" in page


def test_keep_saves_the_game_once_in_its_order_and_size(guest):
    address = f"{WALK_UP}/11/album?order=4.0"
    assert "This is not saved" in guest.open(address)
    pages = [keep(guest, address) for _ in range(2)]
    album = kept().get()
    assert {page.url for page in pages} == {album.get_absolute_url()}
    assert (album.title, album.width, album.height, presses(album.text)) == ("The Walk-Up", 960, 440, [4, 0])
    assert "Saved in your albums" in pages[0]
    assert "The Walk-Up 3 snapshots" in guest.open("/me")


def test_keep_goes_by_the_rules_for_saving(guest, settings):
    address = f"{WALK_UP}/11/album/keep"
    assert "needs cookies" in guest.post(address)
    guest.open(WALK_UP)
    assert guest.send("POST", address, {}, {"Sec-Fetch-Site": "cross-site"}).status == 403
    settings.NEW_ALBUMS_PER_HOUR = 0
    assert guest.post(address).status == 429
    assert not kept().exists()


def longest_game(player, puzzle):
    """Every cell once, and then as many presses as a link holds."""
    cells = sorted(player.open(puzzle).links)
    order = ".".join([str(cells[len(cells) // 2])] * MAX_UNDOS)
    return f"{puzzle}/{gf2.mask(cells):x}/album", f"?order={order}"


@pytest.mark.parametrize("puzzle", LARGEST, ids=lambda puzzle: puzzle[:18])
def test_the_longest_game_on_the_largest_board_can_be_kept(guest, puzzle):
    address, order = longest_game(guest, puzzle)
    page = keep(guest, address + order)
    assert "Saved in your albums" in page
    last = kept().get().snapshots
    for ending in (".txt", f"/{last - 1}.svg", f"/{last}.svg"):
        assert guest.open(page.url + ending).body == guest.open(address + ending + order).body


def test_very_long_games_have_a_limit_of_their_own_and_stay_out_of_the_form(guest, monkeypatch):
    monkeypatch.setattr(storage, "VERY_LONG_GAMES", replace(storage.VERY_LONG_GAMES, most=0))
    address, order = longest_game(guest, DENSE)
    assert "too many very long games" in keep(guest, address + order)
    assert "Download its command file" in guest.open(f"{address}/edit{order}")
    assert "Saved in your albums" in keep(guest, "".join(longest_game(guest, "/tower/great-beacon")))


@pytest.mark.parametrize("path", GAMES)
def test_a_copy_of_any_game_remembers_its_puzzle(guest, path):
    guest.post("/albums/new", **editor_fields(guest.open(f"{path}/album/edit")))
    assert kept().get().puzzle == path.rpartition("/")[0]


@pytest.mark.parametrize("daily", [DAILY, DAILY_ROW, DAILY_LOGIC])
def test_todays_daily_is_kept_only_once_it_is_open_to_all(guest, clock, daily):
    guest.open(daily)
    assert guest.post(f"{daily}/0/album/keep").status == 403
    guest.play(daily)
    assert "shows the cover to anybody who has not pressed Start" in guest.open(f"{daily}/0/album")
    assert "/keep" not in guest.page.text
    assert guest.post(f"{daily}/0/album/keep").status == 403
    assert "can be previewed but not saved" in guest.open(f"{daily}/0/album/edit")
    assert guest.post("/albums/new", **editor_fields(guest.page)).status == 403
    assert not kept().exists()
    clock.shift(timedelta(days=1))
    assert "Saved in your albums" in keep(guest, f"{daily}/0/album")


def test_a_puzzle_that_is_not_public_promises_no_link_and_is_not_kept(curator):
    Campaign.objects.update(published=False)
    hidden = PackTowerFactory(pack__hidden=True)
    for path in (WALK_UP, f"/tower/daily-{TODAY + timedelta(3)}", f"/pack/{hidden.id}"):
        assert "Its puzzle is not public" in curator.open(f"{path}/0/album")
        assert curator.post(f"{path}/0/album/keep").status == 403
    assert not kept().exists()
    assert "Saved in your albums" in keep(curator, "/tower/random-1/0/album")


@pytest.mark.parametrize("path", GAMES)
def test_every_games_file_comes_back_as_the_same_pictures_with_no_warning(guest, path):
    file = guest.open(f"{path}/album.txt").body
    assert len({snapshot.shapes for snapshot in parse(file.decode())}) > 1
    for page in (guest.submit("/albums/new", file=SimpleUploadedFile("a.txt", file)), keep(guest, f"{path}/album")):
        assert "outside" not in guest.open(f"{page.url}/2")
        assert guest.open(f"{page.url}/2.svg").body == guest.open(f"{path}/album/2.svg").body


def test_no_look_warns_but_a_stray_shape_does(guest):
    for look in LOOKS:
        text = guest.open(f"/pack/{PackTowerFactory(look=look).id}/1/album.txt").text
        stray = "shape stray rect 950 0 20 20 0 0 0\nsnapshot"
        assert "1 shape falls partly or wholly outside" in guest.save_album(text + stray, preview="1")


def test_editing_a_tower_game_has_no_script_until_instant_moves_are_on(guest):
    address = f"{WALK_UP}/1/album/edit"
    for on in (False, True):
        guest.cookies["instant"] = str(int(on))
        page = guest.open(address)
        assert ("<script" in page.text, "script-src" in page.headers["content-security-policy"]) == (on, on)
