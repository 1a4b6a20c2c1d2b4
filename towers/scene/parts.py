"""The notation of the tables in which roofs and windows are drawn."""

from core.picture import Oval, Rectangle, Shape

R, O = Rectangle, Oval  # noqa: E741
Part = tuple[type[Shape], float, float, float, float, str]  # kind, x, y, w, h and the name of a material
