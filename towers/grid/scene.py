"""Light Grid in shapes, for albums and previews. Its own page is HTML and CSS."""

from core.picture import Box, Light, Oval, Pen, Rectangle, Stage, rgb

_SIDE, _MARGIN = 480, 30
_PANEL, _TILE, _AMBER = rgb(0x0B1026), rgb(0x161D3D), rgb(0xFFB62E)


def grid_stage(size: int) -> Stage:
    pitch = (_SIDE - 2 * _MARGIN) / size
    corners = [(_MARGIN + pitch * column, _MARGIN + pitch * row) for row in range(size) for column in range(size)]
    lamps = tuple(_lamp(Box(x, y, x + pitch, y + pitch)) for x, y in corners)
    return Stage(_SIDE, _SIDE, Box(0, 0, _SIDE, _SIDE), {"panel": (Rectangle(0, 0, _SIDE, _SIDE, _PANEL),)}, lamps)


def _lamp(box: Box) -> Light:
    pen = Pen(box.left, box.top, box.width / 100)
    parts = (
        (pen.draw(Rectangle, 4, 4, 92, 92, _TILE), _TILE),
        (pen.draw(Oval, 50, 50, 41, 41, _TILE), rgb(0x7FA6D6)),
        (pen.draw(Oval, 50, 50, 31, 31, _TILE), _AMBER),
        (pen.draw(Rectangle, 39, 39, 22, 22, rgb(0x8F9BC7)), _AMBER),
        (pen.draw(Rectangle, 42, 42, 16, 16, _TILE), _AMBER),
    )
    return Light.of(box, parts)
