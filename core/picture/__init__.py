"""Pictures made of rectangles and ovals: the scenery of the games, and the albums."""

from core.picture.shapes import Box, Color, Oval, Pen, Rectangle, Shape, bounds, mix, rgb
from core.picture.stage import Light, Stage

__all__ = [
    "Box",
    "Color",
    "Light",
    "Oval",
    "Pen",
    "Rectangle",
    "Shape",
    "Stage",
    "bounds",
    "mix",
    "rgb",
]
