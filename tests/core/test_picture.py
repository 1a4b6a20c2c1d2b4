from io import BytesIO

from PIL import Image

from core.picture import Box, Oval, Rectangle, raster

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def pixels(*shapes):
    return Image.open(BytesIO(raster.png(shapes, Box(0, 0, 100, 100)))).getpixel


def test_a_rectangle_goes_by_its_corner_and_an_oval_by_its_centre():
    at = pixels(Rectangle(10, 10, 30, 30, RED), Oval(40, 40, 20, 10, BLUE))
    assert [at(place) for place in ((12, 12), (38, 38), (57, 40), (40, 53), (8, 8))] == [RED, BLUE, BLUE, WHITE, WHITE]


def test_a_vast_oval_is_painted_only_where_it_shows():
    at = pixels(Oval(50, 1_000_000, 1_000_000, 999_950, RED))
    assert (at((50, 45)), at((50, 55))) == (WHITE, RED)


def test_a_picture_painted_in_strips_has_no_seams():
    shapes, view = [Oval(500.3, 550.7, 333, 480, RED), Oval(0, 9000, 3000, 8700, BLUE)], Box(0, 0, 1095, 1095)
    whole = raster.paint(shapes, view, 2).resize((1095, 1095), Image.Resampling.BOX)
    assert raster.paint_smoothly(shapes, view, 1).tobytes() == whole.tobytes()
