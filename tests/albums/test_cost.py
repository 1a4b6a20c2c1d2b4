"""Work that no limit counts has to be small. These count it; benchmarks/albums.py times it."""

import tracemalloc
from difflib import SequenceMatcher
from unittest import mock

import pytest

from albums import language
from albums.forms import AlbumForm
from albums.language import AlbumError
from albums.parser import parse
from albums.rendering import AlbumRenderer, TooHeavyError
from core.picture import raster


def test_an_unknown_long_id_is_compared_closely_with_one_other_and_finds_it():
    ids = [f"the_window_on_the_north_side_number_{number:03}" for number in range(300)]
    text = "".join(f"shape {id} rect 0 0 1 1 0 0 0\n" for id in ids)
    text += "".join(f"remove {id.replace('north', 'nroth')}\n" for id in ids[100:150])
    spy = mock.patch.object(SequenceMatcher, "ratio", autospec=True, side_effect=SequenceMatcher.ratio)
    with spy as ratio, pytest.raises(AlbumError) as refusal:
        parse(text)
    assert [fault.cause.split("“")[-1] for fault in refusal.value.faults] == [f"{id}”?" for id in ids[100:150]]
    assert ratio.call_count <= 100


def test_a_gif_is_refused_after_weighing_each_shape_once():
    album = parse("".join(f"shape {n} oval {n} 9 9 9 0 0 0\n" for n in range(1500)) + "snapshot\n" * 200)
    with mock.patch.object(raster, "bounds", wraps=raster.bounds) as weighed, pytest.raises(TooHeavyError):
        AlbumRenderer(album, "Heavy", 2000, 2000).gif()
    assert weighed.call_count == 1500


def test_an_album_takes_memory_by_its_commands_and_not_by_its_snapshots():
    text = "".join(f"shape {n} rect 0 0 1 1 0 0 0\n" for n in range(2000)) + "move 0 1 1\nsnapshot\n" * 200
    tracemalloc.start()
    try:
        album = parse(text)
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (len(album), len(album.snapshot(200).shapes)) == (200, 2000)
    assert held < 1_000_000


def test_a_text_far_past_the_limit_is_refused_without_looking_at_each_line():
    with mock.patch.object(language, "_size_in", wraps=language._size_in) as looked:
        form = AlbumForm({"commands": "# Read this file with ovals: corner." + "\n" * 500_000})
        assert "500,036 bytes long" in form.non_field_errors()[0]
    assert not looked.called
