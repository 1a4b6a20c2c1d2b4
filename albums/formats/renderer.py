"""An album as files, for the site's downloads and the `album` command alike."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape

from albums.formats.gif import paint_gif
from albums.formats.limits import MAX_WORK, TooHeavyError
from albums.language import Album
from albums.language.notes import Notes
from albums.language.writer import without_point_zero, write
from core.picture import Box, Shape, Snapshot, bounds, raster, svg

_PREVIEW_SIDE = 800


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

    def snapshot(self, number: int) -> Snapshot:
        return self.album.snapshot(number)

    def count_strays(self, number: int) -> int:
        """How many shapes lie wholly or partly off the canvas without being meant to."""
        shapes = self.snapshot(number).shapes
        return sum(passes_edge(shape, self.width, self.height) and not self.album.is_cropped(shape) for shape in shapes)

    def commands(self) -> str:
        return Notes((self.width, self.height)).added_to(write(self.album, self.album.is_cropped))

    def svg(self, number: int) -> str:
        return self._svg(number, self.snapshot(number), svg.element)

    def _svg(self, number: int, snapshot: Snapshot, element: Callable[[Shape], str]) -> str:
        body = "".join(map(element, snapshot.shapes))
        return svg.document(body, self.width, self.height, snapshot.description or f"Snapshot {number}")

    def html(self) -> Iterator[str]:
        """One page that needs no other file, in pieces because it can run to tens of megabytes."""
        title, element = escape(self.title), _once_per_shape(svg.element)
        yield (
            '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
            f'<meta name="viewport" content="width=device-width, initial-scale=1"><title>{title}</title><style>'
            "body{font-family:system-ui,sans-serif;background:#0b1026;color:#eef;max-width:64rem;margin:auto;"
            "padding:1rem;overflow-wrap:anywhere}svg{max-width:100%;height:auto}"
            f"</style></head><body><h1>{title}</h1>\n"
        )
        for number, snapshot in enumerate(self.album, 1):
            heading = f"<h2>Snapshot {number}</h2><p>{escape(snapshot.description)}</p>"
            yield f"<section>{heading}{self._svg(number, snapshot, element)}</section>\n"
        yield "</body></html>\n"

    def json(self) -> Iterator[str]:
        entry = _once_per_shape(_shape_json)
        yield '{"snapshots": ['
        for index, snapshot in enumerate(self.album):
            description, shapes = json.dumps(snapshot.description), ", ".join(map(entry, snapshot.shapes))
            yield f'{", " if index else ""}{{"description": {description}, "shapes": [{shapes}]}}'
        yield "]}\n"

    def png(self, number: int) -> bytes:
        shapes = self.snapshot(number).shapes
        work = raster.work(shapes, self.view, 1)
        if work > MAX_WORK:
            raise TooHeavyError("this snapshot has too many large shapes to paint as a PNG; take it as SVG instead")
        self.before_painting(work)
        return raster.png(shapes, self.view)

    def preview(self, number: int) -> bytes:
        shapes = self.snapshot(number).shapes
        scale = min(1, _PREVIEW_SIDE / max(self.width, self.height))
        while (work := raster.work(shapes, self.view, scale)) > MAX_WORK / 6 and scale > 0.05:
            scale /= 2
        self.before_painting(work)
        return raster.png(shapes, self.view, scale)

    def gif(self) -> bytes:
        return paint_gif(self.album, self.view, self.before_painting)


def passes_edge(shape: Shape, width: int, height: int) -> bool:
    box = bounds(shape)
    # Rounded, because tenths that add up to the width can come out a hair over it.
    return round(max(-box.left, -box.top, box.right - width, box.bottom - height), 6) > 0


def _once_per_shape(render: Callable[[Shape], str]) -> Callable[[Shape], str]:
    """Snapshots share shapes, and identity is much quicker to look up than value."""
    done: dict[int, str] = {}

    def remembered(shape: Shape) -> str:
        return done.get(id(shape)) or done.setdefault(id(shape), render(shape))

    return remembered


def _shape_json(shape: Shape) -> str:
    place = {name: without_point_zero(getattr(shape, name)) for name in "xywh"}
    return json.dumps({"id": shape.id, "kind": shape.kind, **place, "color": shape.color})
