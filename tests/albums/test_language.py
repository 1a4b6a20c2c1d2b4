import random
from contextlib import suppress
from itertools import takewhile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from albums.forms import EXAMPLE
from albums.language import Album, AlbumError, Frame, Snapshot, write
from albums.parser import parse
from core.picture import Oval, Rectangle
from core.text import read_text

RED, BLUE = (255, 0, 0), (0, 0, 255)
BOX = "shape a rectangle 1 2 3 4 255 0 0\n"


def faults(text):
    with pytest.raises(AlbumError) as caught:
        parse(text)
    return caught.value.faults


def test_the_six_commands():
    first = BOX + "shape A oval 5 6 7 8 0 0 255\nsnapshot first # one\n"
    second = "move a -1 .5\ncolor a 0 0 255\nresize a 0 9\nsnapshot\n"
    album = parse(first + second + "remove a\n" + BOX + "snapshot again")
    box, oval = Rectangle(1, 2, 3, 4, RED, "a"), Oval(5, 6, 7, 8, BLUE, "A")
    assert tuple(album) == (
        Snapshot("first # one", (box, oval)),
        Snapshot("", (Rectangle(-1, 0.5, 0, 9, BLUE, "a"), oval)),
        Snapshot("again", (oval, box)),
    )


def test_other_spellings_and_trailing_comments_read_the_same():
    loose = "\tSHAPE a Rect 1 2 3.0 4 0 0 0 # black\n  Colour a 255 0 0\nshape b ELLIPSE 1 1 1 1 0 0 0"
    assert parse(loose) == parse(BOX + "shape b oval 1 1 1 1 0 0 0\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(("end", "space"), [("\n", " "), ("\r\n", "\t"), ("\r", "\xa0")])
def test_any_ordinary_saving_reads_the_same(encoding, end, space):
    saved = (BOX.replace(" ", space) + "snapshot café “au lait”").replace("\n", end).encode(encoding)
    assert parse(read_text(saved)) == parse(BOX + "snapshot café “au lait”\n")


def test_a_missing_snapshot_and_trailing_commands_get_notices():
    assert "final canvas" in parse(BOX).notices[0]
    assert "from line 3" in parse(BOX + "snapshot\nremove a").notices[0]
    assert tuple(parse("snapshot")) == (Snapshot("", ()),)


def test_corner_ovals_become_centred_ones():
    assert parse("shape a oval 10 20 100 40 255 0 0").with_ovals("corner").snapshot(1).shapes == (
        Oval(60, 40, 50, 20, RED, "a"),
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("mvoe a 1 2", "did you mean “move”"),
        ("move A 1 2", "did you mean “a”"),
        (BOX.strip(), "from line 1"),
        ("move a 1", "missing"),
        ("move a 1 2 3", "extra"),
        ("move a 1,5 2", "1.5"),
        ("move a 1,000 2", "“1000” or “1.000”"),
        ("color a #ff8000", "255 128 0"),
        ("shape rect 1 1 1 1 1 1 1", "missing its id"),
        ("shape b circle 1 1 5 1 1 1", "did you mean “oval”"),
        ("move a nan 2", "number"),
        ("move a inf 2", "number"),
        ("move a 1000001 2", "million"),
        ("resize a -1 2", "negative"),
        ("color a 256 0 0", "255"),
        ("shape b triangle 1 2 3 4 0 0 0", "triangle"),
    ],
)
def test_a_fault_has_its_line_text_and_cause(line, cause):
    (fault,) = faults(f"{BOX}\n{line}")
    assert (fault.line, fault.text) == (3, line)
    assert cause in fault.cause.lower()


def test_the_limits_are_exact():
    shapes = "".join(f"shape {n} rect 0 0 1 1 0 0 0\n" for n in range(5000))
    assert len(parse("snapshot\n" * 200)) == 200
    assert [fault.line for fault in faults("snapshot\n" * 201)] == [201]
    assert [fault.line for fault in faults(shapes + BOX)] == [5001]
    assert len(faults("nonsense\n" * 80)) == 50


sizes, places = st.floats(0, 1e6), st.floats(-1e6, 1e6)
parts = (
    places,
    places,
    sizes,
    sizes,
    st.tuples(*[st.integers(0, 255)] * 3),
    st.sampled_from(["a", "A", "é", "<b>", "1", "x#y"]),
)
shapes = st.lists(st.builds(Rectangle, *parts) | st.builds(Oval, *parts), unique_by=lambda shape: shape.id).map(tuple)
descriptions = st.text(st.characters(categories=["L", "N", "P", "S"]) | st.just(" "), max_size=12).map(str.strip)


@given(st.lists(st.builds(Snapshot, descriptions, shapes), min_size=1, max_size=5))
def test_writing_any_album_and_reading_it_gives_the_same_snapshots(snapshots):
    frames, before = [], ()
    for snapshot in snapshots:
        # Shapes that stay at the bottom are changed where they lie, and the rest are drawn afresh.
        pairs = zip(before, snapshot.shapes, strict=False)
        kept = len(list(takewhile(lambda pair: len({(each.id, each.kind) for each in pair}) == 1, pairs)))
        frames.append(Frame(snapshot.description, snapshot.shapes, tuple(shape.id for shape in before[kept:])))
        before = snapshot.shapes
    assert list(parse(write(Album(tuple(frames))))) == snapshots


def test_a_shape_that_no_snapshot_shows_is_not_written():
    text = f"{BOX}snapshot\nshape b oval 1 1 1 1 0 0 0\nremove b\nremove a\n{BOX}remove a\nsnapshot"
    assert write(parse(text)) == f"{BOX}snapshot\n\nremove a\nsnapshot\n"


def test_a_fuzzed_file_raises_nothing_but_the_parsers_own_error():
    rng, read = random.Random(7), 0
    junk = [
        "",
        "\n",
        "#",
        "-",
        "1e999",
        "٣",
        "²",
        "1_0",
        "\0",
        "\ud800",
        "9" * 5000,
        "snapshot",
        "remove",
        "sky",
        ",",
        "1e-400",
    ]
    for _ in range(1000):
        words = EXAMPLE.split(" ")
        for _ in range(rng.randint(1, 3)):
            words[rng.randrange(len(words))] = rng.choice(junk)
        with suppress(AlbumError):
            read += bool(list(parse(" ".join(words))))
    assert 0 < read < 1000


def test_a_repeated_colour_line_acts_on_the_shape_as_it_is_by_then():
    blue = "color a 0 0 255\nsnapshot\n"
    text = f"shape a rect 0 0 1 1 0 0 0\n{blue}color a 0 0 0\nmove a 5 5\n{blue}"
    assert parse(text).snapshot(2).shapes == (Rectangle(5, 5, 1, 1, BLUE, "a"),)
    with pytest.raises(AlbumError, match="not on the canvas"):
        parse(f"{text}remove a\n{blue}")
