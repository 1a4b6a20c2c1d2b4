"""An album as files, for the site's downloads and the `album` command alike."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape
from itertools import chain, starmap
from typing import TypeVar

from albums.language import Album, Notes, Snapshot, without_point_zero, write
from core.picture import Box, Shape, bounds, raster, svg
from core.translation import gettext as _

T = TypeVar("T")

MAX_WORK = 3_000_000_000  # in `raster.work`'s unit, of which a small server does about a billion a second
_PREVIEW_SIDE = 800
_GIF_SIDE = 1000
_GIF_PIXELS = 16_000_000  # over all frames, which Pillow holds together at a byte for each pixel
_GIF_WORK_PER_PIXEL = 50


class TooHeavyError(ValueError):
    """Raised before any painting is done."""


@dataclass(frozen=True)
class AlbumRenderer:
    """An album with a title and a canvas to draw it on. Snapshots are numbered from 1."""

    album: Album
    title: str
    width: int
    height: int
    before_painting: Callable[[float], None] = lambda work: None  # is told the cost, and may refuse

    @property
    def view(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def count_strays(self, number: int) -> int:
        """How many shapes lie wholly or partly off the canvas without being meant to."""
        shapes = self.album.snapshot(number).shapes
        return sum(passes_edge(shape, self.width, self.height) and not self.album.is_cropped(shape) for shape in shapes)

    def commands(self) -> str:
        return Notes((self.width, self.height)).added_to(write(self.album))

    def svg(self, number: int) -> str:
        return self._svg(_("Snapshot %(number)s") % {"number": number}, self.album.snapshot(number), svg.element)

    def _svg(self, label: str, snapshot: Snapshot, element: Callable[[Shape], str]) -> str:
        body = "".join(map(element, snapshot.shapes))
        return svg.document(body, self.width, self.height, snapshot.description or label)

    def html(self, language: str = "en") -> Iterator[str]:
        """One page that needs no other file, in pieces because it can run to tens of megabytes."""
        title, element = escape(self.title), once_per_shape(svg.element)
        wording = _("Snapshot %(number)s")  # now, because the pieces may be made after the view has returned

        def section(number: int, snapshot: Snapshot) -> str:
            label = wording % {"number": number}
            heading = f"<h2>{label}</h2><p>{escape(snapshot.description)}</p>"
            return f"<section>{heading}{self._svg(label, snapshot, element)}</section>\n"

        head = (
            f'<!doctype html>\n<html lang="{language}"><head><meta charset="utf-8">'
            f'<meta name="viewport" content="width=device-width, initial-scale=1"><title>{title}</title><style>'
            "body{font-family:system-ui,sans-serif;background:#0b1026;color:#eef;max-width:64rem;margin:auto;"
            "padding:1rem;overflow-wrap:anywhere}svg{max-width:100%;height:auto}"
            f"</style></head><body><h1>{title}</h1>\n"
        )
        return chain([head], starmap(section, enumerate(self.album, 1)), ["</body></html>\n"])

    def json(self) -> Iterator[str]:
        entry = once_per_shape(_shape_json)
        yield '{"snapshots": ['
        for index, snapshot in enumerate(self.album):
            description, shapes = json.dumps(snapshot.description), ", ".join(map(entry, snapshot.shapes))
            yield f'{", " if index else ""}{{"description": {description}, "shapes": [{shapes}]}}'
        yield "]}\n"

    def png(self, number: int) -> bytes:
        shapes = self.album.snapshot(number).shapes
        work = raster.work(shapes, self.view, 1)
        if work > MAX_WORK:
            raise TooHeavyError(_("this snapshot has too many large shapes to paint as a PNG; take it as SVG instead"))
        self.before_painting(work)
        return raster.png(shapes, self.view)

    def preview(self, number: int) -> bytes:
        shapes = self.album.snapshot(number).shapes
        scale = min(1, _PREVIEW_SIDE / max(self.width, self.height))
        while (work := raster.work(shapes, self.view, scale)) > MAX_WORK / 6 and scale > 0.05:
            scale /= 2
        self.before_painting(work)
        return raster.png(shapes, self.view, scale)

    def gif(self) -> bytes:
        """Scaled to what a small server can paint and hold."""
        album, view, pixels = self.album, self.view, self.width * self.height * len(self.album)
        scale = min(1, _GIF_SIDE / max(self.width, self.height), (_GIF_PIXELS / pixels) ** 0.5)
        # A refusal is not rate-limited, so judging has to be cheap.
        weigh = once_per_shape(lambda shape: raster.work([shape], view, scale))
        work = pixels * scale**2 * _GIF_WORK_PER_PIXEL
        for snapshot in album:
            work += sum(map(weigh, snapshot.shapes))
            if work > MAX_WORK:
                raise TooHeavyError(
                    _("this album has too many shapes in too many snapshots for a GIF; take it as HTML")
                )
        smoothly = work * 6 < MAX_WORK
        self.before_painting(work * 6 if smoothly else work)
        paint = raster.paint_smoothly if smoothly else raster.paint
        pictures = (paint(snapshot.shapes, view, scale) for snapshot in album)
        return raster.slow_painter.submit(raster.encode_gif, pictures, pause=900 if len(album) <= 30 else 200).result()


def passes_edge(shape: Shape, width: int, height: int) -> bool:
    box = bounds(shape)
    # Rounded, because tenths that add up to the width can come out a hair over it.
    return round(max(-box.left, -box.top, box.right - width, box.bottom - height), 6) > 0


def once_per_shape(compute: Callable[[Shape], T]) -> Callable[[Shape], T]:
    """Snapshots share shapes, and identity is much quicker to look up than value."""
    done: dict[int, T] = {}
    return lambda shape: done.get(id(shape)) or done.setdefault(id(shape), compute(shape))


def _shape_json(shape: Shape) -> str:
    place = {name: without_point_zero(getattr(shape, name)) for name in "xywh"}
    return json.dumps({"id": shape.id, "kind": shape.kind, **place, "color": shape.color})
