"""The comments that carry a canvas size and a reading of ovals, and that excuse a cropped shape."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from albums.language import Notes, without_notes
from tests.factories import SQUARE

WIDE = f"{SQUARE}\n# Read this file with size: 960 by 440.\n"


def canvas(svg):
    return re.search(r'viewBox="0 0 (\d+ \d+)" role="img"', svg)[1]


@pytest.fixture
def convert(tmp_path):
    def run(text, *options):
        (tmp_path / "in.txt").write_text(text)
        call_command("album", str(tmp_path / "in.txt"), f"--out={tmp_path / 'out'}", *options)
        return (tmp_path / "out").read_text()

    return run


@pytest.mark.parametrize("size", ["960 by 440.", "960x440", "960 × 440", "\t960\xa0 440 "])
def test_a_size_is_read_however_it_is_retyped_and_wherever_it_stands(size):
    text = f"{SQUARE}#read this FILE with size:{size}\nsnapshot Added later\n"
    assert Notes.read(text) == Notes((960, 440))
    assert without_notes(text) == f"{SQUARE}\nsnapshot Added later\n"


@pytest.mark.parametrize(
    ("fields", "size"),
    [
        ({}, "960 440"),
        ({"width": "", "height": ""}, "960 440"),
        ({"width": 1000, "height": 1000}, "1000 1000"),
        ({"height": 500}, "960 500"),
    ],
)
def test_the_form_obeys_the_comment_unless_a_size_is_chosen(guest, fields, size):
    assert canvas(guest.save_album(WIDE, **fields).text) == size
    preview = guest.save_album(WIDE, preview="1", **fields)
    assert canvas(preview.text) == size
    assert ("The commands ask for a 960×440 canvas" in preview) == (size != "960 440")


def test_the_form_chooses_no_size_by_itself(guest):
    for page in (guest.open("/albums/new"), guest.save_album(WIDE, preview="1")):
        assert [field.get("value", "") for field in page.having("min", "input")] == ["", ""]


def test_so_does_the_command(convert):
    assert canvas(convert(WIDE, "--to=svg")) == "960 440"
    assert canvas(convert(WIDE, "--to=svg", "--size", "1000", "1000")) == "1000 1000"
    assert canvas(convert(SQUARE, "--to=svg")) == "1000 1000"
    assert canvas(convert(convert(WIDE, "--to=commands"), "--to=svg")) == "960 440"


@pytest.mark.parametrize("ovals", ["centre", "corner"])
def test_a_round_trip_changes_nothing_even_at_the_limit_on_text(guest, ovals):
    text = SQUARE.ljust(65_536, "#")
    first = guest.open(guest.save_album(text, width=300, height=200, ovals=ovals).url + ".txt").body
    again = guest.submit("/albums/new", file=SimpleUploadedFile("a.txt", first))
    assert canvas(again.text) == "300 200"
    assert guest.open(f"{again.url}.txt").body == first


def test_a_chosen_size_replaces_the_comment(guest):
    assert guest.open(guest.save_album(WIDE, width=1000, height=1000).url + ".txt").text == SQUARE


@pytest.mark.parametrize(
    "size", ["99 by 440", "960 by 2001", "960", "wide", "960.5 by 440", "9" * 5000 + " by 440"], ids=len
)
def test_a_size_that_cannot_be_used_is_a_plain_comment_with_a_notice(guest, size):
    page = guest.save_album(f"\n# Read this file with size: {size}\n{SQUARE}")
    assert canvas(page.text) == "1000 1000"
    assert "The size on line 2 is ignored" in page


@pytest.mark.parametrize(
    ("change", "warned"), [("color a 9 9 9", False), ("move a -9 0", True), ("resize a 9 9", True)]
)
def test_a_shape_that_is_cropped_on_purpose_is_excused_until_it_moves(guest, convert, change, warned):
    text = f"shape a oval 0 0 50 50 0 0 0 # cropped on purpose\n{change}\nsnapshot"
    for each in (text, convert(text, "--to=commands")):
        assert ("outside" in guest.save_album(each)) == warned
