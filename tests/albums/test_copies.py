"""What a kept game or a copy takes over from its original, and what it does not."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from albums.models import Report, SavedAlbum, save_album
from core.accounts.models import User
from core.accounts.visitor import Visitor
from core.guards.exceptions import RefusedError
from tests.albums.editor import editor_fields
from tests.factories import SQUARE, PackTowerFactory, ReportFactory, SavedAlbumFactory, UserFactory
from tests.playing import WALK_UP
from towers.packs.models import Pack

OVAL = "shape b oval 60 60 20 20 0 0 255\nsnapshot\n"
CORNERS = OVAL + "# Read this file with ovals: corner.\n"


def saved(page):
    return SavedAlbum.objects.get(pk=page.url.removeprefix("/album/"))


def keep(player, puzzle, position="1"):
    return saved(player.submit(f"{puzzle}/{position}/album/keep", f"{puzzle}/{position}/album"))


def send(player, page, **changes):
    return player.post("/albums/new", **editor_fields(page) | changes)


def copy(player, address):
    return saved(send(player, player.open(f"{address}/edit")))


def file(text):
    return SimpleUploadedFile("a.txt", text.encode())


def test_kept_games_and_their_copies_are_hidden_and_shown_with_their_puzzles(guest, new_player):
    tower, stranger = PackTowerFactory(), new_player()
    puzzle = tower.get_absolute_url()
    kept, rude, other = keep(guest, puzzle), keep(guest, puzzle, "2"), keep(guest, WALK_UP)
    albums = [kept, copy(guest, f"{puzzle}/1/album"), copy(new_player(), kept.get_absolute_url()), rude, other]
    ReportFactory(album=kept)

    def statuses():
        return [stranger.open(album.get_absolute_url()).status for album in albums]

    assert SavedAlbum.objects.filter(puzzle=puzzle).hide_with_puzzle() == 4
    assert statuses() == [404, 404, 404, 404, 200]
    assert not Report.objects.exists()
    rude.hide()
    assert SavedAlbum.objects.filter(puzzle=puzzle).show_with_puzzle() == 3
    assert statuses() == [200, 200, 200, 404, 200]


def test_a_kept_game_does_not_give_away_the_link_to_its_pack(guest, new_player):
    tower, stranger = PackTowerFactory(), new_player()
    address = keep(guest, tower.get_absolute_url()).get_absolute_url()
    assert all(tower.pack_id not in stranger.open(address + ending).text for ending in ("", "/edit", ".txt"))
    copy(stranger, address)
    assert tower.pack_id not in stranger.open("/me.json").text


def test_a_form_opened_before_a_take_down_saves_no_copy_and_loses_no_typing(guest):
    tower, album = PackTowerFactory(), SavedAlbumFactory()
    forms = [guest.open(f"{each}/edit") for each in (f"{tower.get_absolute_url()}/1/album", album.get_absolute_url())]
    Pack.objects.update(hidden=True)
    album.hide()
    for form, cause in zip(forms, ("not open to all", "A curator has hidden the original"), strict=True):
        page = send(guest, form, commands="snapshot my own words")
        assert (page.status, cause in page, "my own words" in page) == (403, True, True)
    assert SavedAlbum.objects.filter(featured=False).get() == album


@pytest.mark.parametrize("original", ["/", "/tower/", "/nowhere/1", "/tower/own-?", "/grid/" + "9" * 5000])
def test_an_original_that_makes_no_sense_is_refused_with_the_text_kept(guest, original):
    assert "shape a rectangle" in guest.save_album(SQUARE, copy_of=original)
    assert not SavedAlbum.objects.filter(featured=False).exists()


def test_one_uploads_oval_reading_is_not_applied_to_the_next(guest):
    previewed = send(guest, guest.open("/albums/new"), file=file(CORNERS), preview="1")
    assert "asks for ovals by corner" in previewed
    assert saved(send(guest, previewed)).ovals == "corner"
    assert saved(send(guest, previewed, file=file(OVAL), title="Next")).ovals == "centre"


def test_a_copy_reads_as_its_original_and_a_file_put_in_its_place_does_not(guest):
    original = SavedAlbumFactory(text=OVAL, ovals="corner", width=300, height=200, puzzle=WALK_UP)
    form = guest.open(f"{original.get_absolute_url()}/edit")
    same, other = saved(send(guest, form)), saved(send(guest, form, file=file(SQUARE), title="Other"))
    assert (same.text, same.ovals, same.width, same.height, same.puzzle) == (OVAL, "corner", 300, 200, WALK_UP)
    assert (other.ovals, other.width, other.height, other.puzzle) == ("centre", 1000, 1000, "")


def test_an_upgrade_recognises_the_games_of_packs_but_does_not_guess(guest):
    tower = PackTowerFactory(name="Rude", plan="wiring: rook\n#.\n..\n")
    PackTowerFactory(name="Rude", plan=tower.plan, pack__made=timezone.now() + timedelta(microseconds=1))
    PackTowerFactory(name="Rude")
    shown = PackTowerFactory(name="Kind")
    twins = [PackTowerFactory(name="Twin", plan=plan) for plan in ("..\n..\n", "....\n")]
    PackTowerFactory(name="The Walk-Up", plan="...\n...\n...\n", pack__hidden=True)
    puzzles = [tower.get_absolute_url(), shown.get_absolute_url(), twins[0].get_absolute_url(), WALK_UP]
    albums = [keep(guest, puzzle) for puzzle in puzzles]
    SavedAlbum.objects.update(puzzle="", made=timezone.now() + timedelta(1))
    Pack.objects.filter(pk__in=[tower.pack_id, twins[1].pack_id]).update(hidden=True)
    import_module("albums.migrations.0005_recognise_games_of_packs").recognise_games(apps, None)
    found = [SavedAlbum.objects.values_list("puzzle", "hidden").get(pk=album.pk) for album in albums]
    assert found == [(puzzles[0], False), (puzzles[1], False), ("", False), ("", False)]
    assert [album.reports.count() for album in albums] == [1, 0, 1, 0]


def test_an_album_is_not_saved_for_an_account_that_has_just_been_deleted(db):
    user = UserFactory()
    visitor = Visitor(user.player.id, has_cookie=True, user=user)
    User.objects.filter(pk=user.pk).delete()
    with pytest.raises(RefusedError, match="just been deleted"):
        save_album(SavedAlbumFactory.build(owner=None), visitor, "network")
