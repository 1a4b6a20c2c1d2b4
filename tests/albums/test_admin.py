from datetime import timedelta

import pytest
from django.contrib.admin.models import CHANGE, DELETION, LogEntry

from albums.models import Report, SavedAlbum
from tests.factories import ReportFactory, SavedAlbumFactory
from tests.playing import TODAY

ALBUMS, REPORTS = "/admin/albums/savedalbum/", "/admin/albums/report/"


def act(curator, address, action, *rows):
    return curator.submit(address, action=action, _selected_action=[row.pk for row in rows])


def history(row):
    entries = LogEntry.objects.filter(object_id=row.pk, action_flag=CHANGE).order_by("pk")
    return [entry.get_change_message() for entry in entries]


@pytest.mark.parametrize(
    ("action", "field", "value", "done"),
    [
        ("hide", "hidden", True, "Hidden"),
        ("show", "hidden", False, "Shown again"),
        ("feature", "featured", True, "Featured"),
        ("unfeature", "featured", False, "Taken out of the gallery"),
    ],
)
def test_an_action_counts_and_records_only_what_it_changed(curator, action, field, value, done):
    changed = SavedAlbumFactory(**{field: not value})
    already = SavedAlbumFactory(**{field: value}, opened=TODAY - timedelta(50))
    assert f"{done}: 1." in act(curator, ALBUMS, action, changed, already)
    assert (history(changed), history(already)) == ([f"{done}."], [])
    assert getattr(SavedAlbum.objects.get(pk=changed.pk), field) == value
    assert SavedAlbum.objects.get(pk=already.pk).opened == already.opened


def test_feature_leaves_a_hidden_album_hidden_and_says_so(curator):
    album = SavedAlbumFactory(title="Rude", hidden=True)
    assert "“Rude” is left as it was: it is hidden" in act(curator, ALBUMS, "feature", album)
    album.refresh_from_db()
    assert (album.hidden, album.featured, history(album)) == (True, False, [])


def test_hiding_closes_that_albums_reports_from_the_list_or_its_form(curator):
    listed, opened, other = ReportFactory.create_batch(3)
    act(curator, ALBUMS, "hide", listed.album)
    curator.submit(f"{ALBUMS}{opened.album.pk}/change/", title="Rude", hidden="on")
    assert list(Report.objects.all()) == [other]


def test_an_album_that_went_with_its_pack_says_so_and_can_be_hidden_for_its_own_sake(curator):
    album = SavedAlbumFactory(puzzle="/pack/abc-1", hidden=True, hidden_with_puzzle=True)
    for query in ("q=/pack/abc", "puzzle__startswith=/pack/abc"):
        assert [row[3] for row in curator.open(f"{ALBUMS}?{query}").table_rows] == ["Hidden with its pack"]
    form = f"{ALBUMS}{album.pk}/change/"
    curator.submit(form, title="Polite", hidden="on")
    assert "Game of: /pack/abc-1 State: Hidden with its pack" in curator.open(form)
    assert "Hidden: 1." in act(curator, ALBUMS, "hide", album)
    assert "with its pack" not in curator.open(form)


def test_dealing_with_a_report_leaves_history_on_what_was_reported(curator):
    album, other, fine = SavedAlbumFactory.create_batch(3)
    upheld = [*ReportFactory.create_batch(2, album=album), ReportFactory(album=other)]
    assert "Hidden: 2." in act(curator, REPORTS, "uphold", *upheld)
    assert "Dismissed: 2." in act(curator, REPORTS, "dismiss", *ReportFactory.create_batch(2, album=fine))
    assert history(album) == history(other) == ["Hidden after a report."]
    assert history(fine) == ["Dismissed 2 reports."]
    assert (Report.objects.count(), LogEntry.objects.filter(action_flag=DELETION).count()) == (0, 5)


def test_a_hidden_album_says_so_and_opens_only_for_its_owner_and_staff(curator, guest, new_player):
    path = guest.save_album(width=100, height=100).url
    album = SavedAlbum.objects.get(featured=False)
    album.hide()
    stranger = new_player()
    for ending in ("", ".txt", ".html", ".gif", "/1.svg", "/1.png"):
        assert [player.open(path + ending).status for player in (guest, curator, stranger)] == [200, 200, 404]
    for player in (guest, curator):
        assert "A curator has hidden this album" in player.open(path)
        assert "anybody with the link" not in player.page
    assert "State: Hidden" in curator.open(f"{ALBUMS}{album.pk}/change/")


@pytest.mark.parametrize(
    "link",
    [
        "https://lamps.example/album/owl",
        "  lamps.example/album/owl/3?ovals=corner#top ",
        "/album/owl.gif",
        "Look at <http://lamps.example/album/owl/2.png>, please",
        "https://lamps.example/admin/albums/savedalbum/owl/change/",
    ],
)
def test_search_takes_a_pasted_link(curator, link):
    SavedAlbumFactory(title="Another owl")
    found = curator.client.get(ALBUMS, {"q": link}).context["cl"].result_list
    assert [album.pk for album in found] == ["owl"]
