"""A scene with a few lines of text beside it, in the size that chats and feeds show for a link."""

from collections.abc import Iterable
from typing import NamedTuple

from font_source_sans_pro import font_files_ttf
from PIL import ImageDraw, ImageFont

from core.picture import Box, Color, Stage, raster, rgb

WIDTH, HEIGHT = 1200, 630
_SCENE_CENTRE = 930
_FADE = range(480, 780)  # the columns over which the panel behind the text gives way to the scene
_FONT = font_files_ttf["SourceSansProSemibold"]  # Pillow's own has little but ASCII
_MARGIN, _TEXT_WIDTH = 64, 600
PANEL = rgb(0x0A0E22)
LAMP, PLAIN, MUTED = rgb(0xFFD47A), rgb(0xECEEFB), rgb(0xAAB2D8)


class Line(NamedTuple):
    text: str
    size: int  # in pixels, unless it has to be smaller to fit
    color: Color
    baseline: int


def can_draw(text: str) -> bool:
    """The font has Latin, Greek and Cyrillic letters, and draws one and the same box for all that it lacks."""
    font = ImageFont.truetype(_FONT, 20)
    box = bytes(font.getmask("\uffff"))
    return all(bytes(font.getmask(character)) != box for character in set(text))


def poster(stage: Stage, lines: Iterable[Line], lit: int = 0) -> bytes:
    """A line that cannot be drawn is left out."""
    return raster.quick_painter.submit(_png, stage, [line for line in lines if can_draw(line.text)], lit).result()


def _png(stage: Stage, lines: Iterable[Line], lit: int) -> bytes:
    scale = HEIGHT / stage.height
    left = stage.width / 2 - _SCENE_CENTRE / scale
    image = raster.paint_smoothly(stage.shapes(lit), Box(left, 0, left + WIDTH / scale, stage.height), scale)
    draw = ImageDraw.Draw(image, "RGBA")
    draw.rectangle((0, 0, _FADE.start, HEIGHT), PANEL)
    for x in _FADE:
        draw.line((x, 0, x, HEIGHT), (*PANEL, 255 * (_FADE.stop - x) // len(_FADE)))
    for text, size, color, baseline in lines:
        width = ImageFont.truetype(_FONT, size).getlength(text)
        font = ImageFont.truetype(_FONT, size * _TEXT_WIDTH / max(width, _TEXT_WIDTH))
        draw.text((_MARGIN, baseline), text, color, font, anchor="ls")
    return raster.encode_png(image)
