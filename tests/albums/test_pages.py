from dataclasses import replace
from datetime import timedelta
from email import message_from_string
from io import BytesIO
from xml.etree import ElementTree

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageSequence

from albums import downloads
from albums.models import SavedAlbum
from tests.factories import SQUARE, SavedAlbumFactory, UserFactory
from tests.languages.pseudo import speaking
from tests.playing import TODAY, writes

TWO = SQUARE + "shape b oval 60 60 20 20 0 0 255\nsnapshot Two\n"
MARKUP = '</title></textarea><script>"&'


def upload(player, data, name="my dog.txt", **fields):
    return player.submit("/albums/new", file=SimpleUploadedFile(name, data), **fields)


def own():
    return SavedAlbum.objects.filter(featured=False)


def test_a_saved_album_is_unlisted_and_pages_through(guest):
    page = guest.save_album(TWO, title="Pair")
    assert "Snapshot 1 of 2 One" in page
    assert page.headers["x-robots-tag"] == "noindex"
    assert "Snapshot 2 of 2 Two" in guest.open(f"{page.url}/2")
    assert guest.open(f"{page.url}/1?play").headers["refresh"] == f"2; url={page.url}/2?play"
    assert "has 2 snapshots" in guest.open(f"{page.url}/3")
    assert "Pair" not in guest.open("/albums")
    assert "Pair" in guest.open("/me")


def test_the_gallery_starts_with_four_albums_that_fit_their_canvases(guest):
    albums = SavedAlbum.objects.gallery()
    assert len(albums) == 4
    assert all("outside" not in guest.open(f"/album/{album.id}/{album.snapshots}") for album in albums)


def test_a_preview_stores_nothing_and_notes_shapes_off_the_canvas(guest):
    page = guest.save_album(TWO + "move b 95 0\nsnapshot", preview="1", width=100, height=100)
    assert "1 shape falls partly or wholly outside the 100×100 canvas" in page
    assert not own().exists()


def test_a_faulty_form_comes_back_whole(guest):
    page = guest.save_album("\n\nshap a\n" + SQUARE, title="Kept", width=640, ovals="corner")
    assert "Line 3:" in page
    assert all(
        kept in page.text for kept in (">\n\n\nshap a\n", 'value="Kept"', 'value="640"', 'value="corner" selected')
    )


def test_a_faulty_upload_lands_in_the_box_and_loses_no_typing(guest):
    page = upload(guest, "mov a 1 2\r\n".encode("utf-16"), commands="# my notes")
    assert all(kept in page.text for kept in (">\nmov a 1 2\n", "# my notes", 'value="my dog"'))


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "empty"),
        (b"{\\rtf1 shape}", "rich text"),
        (b"snapshot\nsnapshot \x07", "line 2"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
    ],
)
def test_an_empty_or_binary_file_is_named(guest, data, why):
    page = upload(guest, data)
    assert "“my dog.txt”" in page
    assert why in page


def test_the_text_limit_counts_utf8_bytes_and_a_line_end_as_one(guest):
    text = SQUARE + "#é\n" * 1000
    text += "#" * (65_536 - len(text.encode()))
    assert guest.save_album(text.replace("\n", "\r\n")).url.startswith("/album/")
    assert "65,537 bytes" in guest.save_album(text + "#")


def test_downloads_show_the_album_and_respect_the_ovals(guest, new_player):
    path = guest.save_album(TWO, width=100, height=100).url

    def blue_at(place, ending):
        with Image.open(BytesIO(guest.open(path + ending).body)) as picture:
            picture.seek(getattr(picture, "n_frames", 1) - 1)
            return picture.convert("RGB").getpixel(place) == (0, 0, 255)

    assert guest.open(f"{path}.txt").text == f"{TWO}\n# Read this file with size: 100 by 100.\n"
    assert guest.open(f"{path}.html").text.count("<svg") == 2
    for ending in ("/2.png", ".gif", "/2/preview.png"):
        assert (blue_at((60, 45), ending), blue_at((60, 45), f"{ending}?ovals=corner")) == (True, False)
    assert new_player().submit(f"{path}/ovals", path, ovals="corner").status == 404
    guest.post(f"{path}/ovals", ovals="corner")
    again = upload(guest, guest.open(f"{path}.txt").body).url
    assert 'cx="70" cy="70"' in guest.open(f"{again}/2.svg").text
    assert guest.open(f"{again}.txt").text == guest.open(f"{path}.txt").text
    assert all('cx="70" cy="70" rx="10"' in guest.open(path + ending).text for ending in ("/2", "/2.svg", ".html"))


def test_markup_stays_text_everywhere(guest):
    path = guest.save_album(f"shape {MARKUP} rect 0 0 1 1 0 0 0\nsnapshot {MARKUP}", title=MARKUP).url
    pages = [guest.open(path + ending) for ending in ("", "/all", "/source", "/edit", "/delete", "/report", ".html")]
    for page in (*pages, guest.open("/me"), guest.save_album(f"move {MARKUP} 1 1")):
        assert "<script>" not in page.text
        assert MARKUP in page
    assert ElementTree.fromstring(guest.open(f"{path}/1.svg").body)[0].text == MARKUP
    assert guest.open(f"{path}.txt").headers["content-disposition"] == 'attachment; filename="titletextareascript.txt"'


def test_only_its_owner_deletes_an_album(guest, new_player):
    path = guest.save_album().url
    assert new_player().submit(f"{path}/delete", path).status == 404
    assert {guest.submit(f"{path}/delete", "/albums").url for _ in range(2)} == {"/me"}
    assert guest.open(path).status == 404


def test_opening_is_written_once_a_day(guest, clock, django_assert_max_num_queries):
    path = SavedAlbumFactory().get_absolute_url()
    clock.shift(timedelta(30))
    guest.open(f"{path}/1.svg?thumbnail")
    assert own().get().opened == TODAY
    with django_assert_max_num_queries(10) as queries:
        guest.open(path)
        assert "Kept until 8 October 2026" in guest.open(path)
    assert len(writes(queries)) == 1


def test_a_full_site_evicts_guests_idle_albums_first_and_then_refuses(guest, settings):
    SavedAlbumFactory(owner=UserFactory().player, title="account", opened=TODAY - timedelta(80))
    for title, idle in (("old", 20), ("newer", 8), ("recent", 7)):
        SavedAlbumFactory(title=title, opened=TODAY - timedelta(idle))
    SavedAlbum.objects.filter(featured=True).update(opened=TODAY - timedelta(999))
    settings.MAX_ALBUMS = 8
    for evicted in ("old", "newer", "account"):
        before = set(own().values_list("title", flat=True))
        guest.save_album(title="new")
        assert before - set(own().values_list("title", flat=True)) == {evicted}
    page = guest.save_album("snapshot my precious text")
    assert "none can make room" in page
    assert "my precious text" in page
    assert SavedAlbum.objects.count() == 8


def test_saving_needs_the_cookie_and_is_limited(guest, settings):
    settings.NEW_ALBUMS_PER_HOUR = 1
    assert "needs cookies" in guest.post("/albums/new", commands=SQUARE)
    assert [guest.save_album().status for _ in range(2)] == [200, 429]
    assert "shape a rectangle" in guest.page


def test_a_costly_download_is_rationed_and_an_impossible_one_refused(guest, monkeypatch):
    monkeypatch.setattr(downloads, "COSTLY_DOWNLOADS", replace(downloads.COSTLY_DOWNLOADS, most=1))
    text = "".join(f"shape {n} rect 0 0 2000 2000 0 0 {n % 9}\n" + "snapshot\n" * (n == 40) for n in range(1500))
    path = SavedAlbumFactory(text=text + "snapshot\n" * 199, width=2000, height=2000).get_absolute_url()
    endings = (".gif", "/2.png", "/1.png", "/1.png", ".html", "/2.svg")
    assert [guest.open(path + ending).status for ending in endings] == [422, 422, 200, 429, 429, 200]


@pytest.mark.parametrize(
    ("title", "stem"),
    [("Ночной поезд", "ночной-поезд"), ("夜の灯", "夜の灯"), ("हिन्दी", "हिन्दी"), ("../a: b?", "a-b"), ("❤️", "album")],
)
def test_every_download_is_named_after_its_title_in_any_alphabet(guest, title, stem):
    path = SavedAlbumFactory(title=title, width=100, height=100).get_absolute_url()
    for ending in (".txt", ".html", ".gif", "/1.svg", "/1.png"):
        header = guest.open(path + ending).headers["content-disposition"]
        assert header.isascii()
        assert header.startswith("attachment")
        assert message_from_string(f"Content-Disposition: {header}").get_filename() == stem + ending.replace("/", "-")


def test_a_live_preview_is_only_the_preview_and_writes_nothing(guest, settings, django_assert_num_queries):
    settings.NEW_ALBUMS_PER_HOUR = 0
    fields = guest.open("/albums/new").hidden_fields | {"live": "1", "preview": "show 1"}
    with django_assert_num_queries(0):
        page = guest.post("/albums/new", commands=TWO, **fields)
    assert "Snapshot 1 of 2" in page
    assert "<textarea" not in page.text
    page = guest.post("/albums/new", commands="\nmvoe", width=5, **fields)
    assert [link["data-line"] for link in page.having("data-line")] == ["2"]
    assert "Canvas width: Ensure this value is greater than or equal to 100" in page


def test_a_gif_loops_and_gives_every_snapshot_its_time_even_one_that_changes_nothing(guest):
    text = SQUARE + "snapshot\nmove a 40 40\ncolor a 0 0 255\nsnapshot\n"
    path = SavedAlbumFactory(text=text, width=100, height=100).get_absolute_url()
    with Image.open(BytesIO(guest.open(f"{path}.gif").body)) as gif:
        assert gif.info["loop"] == 0
        frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]
    red, blue, white = (255, 0, 0), (0, 0, 255), (255, 255, 255)
    shown = [(each.getpixel((20, 20)), each.getpixel((80, 80)), each.info["duration"]) for each in frames]
    assert shown == [(red, white, 1800), (white, blue, 900)]


def test_the_gallerys_captions_are_translated_and_a_players_never_are(guest):
    own = guest.save_album("snapshot How to draw an owl").url
    SavedAlbumFactory(id="given", owner=None, text="snapshot How to draw an owl")
    title = SavedAlbum.objects.get(pk="owl").title
    for language, is_english in (("en", True), ("de", False), ("en", True)):
        speaking(language, guest)
        for ending in ("", "/all", ".html"):
            assert (title in guest.open(f"/album/given{ending}").text) == is_english
            assert title in guest.open(own + ending).text
