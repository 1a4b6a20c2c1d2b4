"""Shapes as SVG. Only numbers reach the markup, except a title, which is escaped."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby

from core.picture import Box, Oval, Rectangle, Shape, Stage


def element(shape: Shape, attributes: str = "") -> str:
    fill = bytes(shape.color).hex()
    match shape:
        case Rectangle(x, y, w, h):
            return f'<rect x="{x:.9g}" y="{y:.9g}" width="{w:.9g}" height="{h:.9g}" fill="#{fill}"{attributes}/>'
        case Oval(x, y, w, h) if w and h:
            return f'<ellipse cx="{x:.9g}" cy="{y:.9g}" rx="{w:.9g}" ry="{h:.9g}" fill="#{fill}"{attributes}/>'
    return ""


def elements(shapes: Iterable[Shape]) -> str:
    return "".join(map(element, shapes))


def paths(shapes: Iterable[Shape]) -> str:
    """For pages with many pictures. A run of one colour shares a path, which compresses a fifth better."""
    return "".join(
        f'<path fill="#{bytes(color).hex()}" d="{"".join(_outlines(run))}"/>'
        for color, run in groupby(shapes, key=lambda shape: shape.color)
    )


def _outlines(shapes: Iterable[Shape]) -> Iterator[str]:
    """All run clockwise, because an overlap of opposite outlines would be a hole."""
    last_x = last_y = 0.0
    for shape in shapes:
        match shape:
            case Rectangle(x, y, w, h):
                outline = f"h{w:g}v{h:g}h{-w:g}"
            case Oval(centre, y, w, h):
                x, half = centre - w, f"a{w:g} {h:g} 0 0 1"
                outline = f"{half} {2 * w:g} 0{half} {-2 * w:g} 0"
        yield f"m{round(x - last_x, 2):g} {round(y - last_y, 2):g}{outline}z"
        last_x, last_y = x, y


def frame(box: Box, attributes: str) -> str:
    """A rectangle that the stylesheet paints: a target, an outline, an anchor."""
    return f'<rect {attributes} x="{box.left:g}" y="{box.top:g}" width="{box.width:g}" height="{box.height:g}"/>'


def view_box(box: Box) -> str:
    return f"{box.left:g} {box.top:g} {box.width:g} {box.height:g}"


def layers(stage: Stage) -> str:
    return "".join(f'<g class="{name}">{elements(shapes)}</g>' for name, shapes in stage.layers.items())


def document(body: str, width: int, height: int, title: str) -> str:
    """A whole picture on a white canvas, fit for a file or for a page."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img"><title>{escape(title)}</title><rect width="{width}" height="{height}" fill="#fff"/>{body}</svg>'
    )
