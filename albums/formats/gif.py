"""An album as an animated GIF, scaled to what a small server can paint and hold."""

from collections.abc import Callable, Iterator
from io import BytesIO

from PIL import GifImagePlugin, Image, ImageChops

from albums.formats.limits import MAX_WORK, TooHeavyError
from albums.language import Album
from core.picture import Box, raster

_MAX_PIXELS = 16_000_000  # over all frames
_MAX_SIDE = 1000
_WORK_PER_PIXEL = 50


def paint_gif(album: Album, view: Box, before_painting: Callable[[float], None]) -> bytes:
    pixels = view.width * view.height * len(album)
    scale = min(1, _MAX_SIDE / max(view.width, view.height), (_MAX_PIXELS / pixels) ** 0.5)
    work = pixels * scale**2 * _WORK_PER_PIXEL + _painting_work(album, view, scale)
    if work > MAX_WORK:
        raise TooHeavyError("this album has too many shapes in too many snapshots for a GIF; take it as HTML")
    smoothly = work * 6 < MAX_WORK
    before_painting(work * 6 if smoothly else work)
    paint = raster.paint_smoothly if smoothly else raster.paint
    frames = (_indexed(paint(snapshot.shapes, view, scale)) for snapshot in album)
    return raster.slow_painter.submit(_encode, frames, pause=900 if len(album) <= 30 else 200).result()


def _encode(frames: Iterator[Image.Image], pause: int) -> bytes:
    """Frame by frame, because `Image.save` would hold them all. Each has only the part that differs from the last."""
    file, last = BytesIO(), next(frames)
    header, _ = GifImagePlugin.getheader(last, info={"loop": 0})
    file.writelines([*header, *GifImagePlugin.getdata(last, duration=pause)])
    for frame in frames:
        box = ImageChops.difference(last.convert("RGB"), frame.convert("RGB")).getbbox() or (0, 0, 1, 1)
        file.writelines(GifImagePlugin.getdata(frame.crop(box), box[:2], duration=pause, include_color_table=True))
        last = frame
    file.write(b";")  # the format's end mark
    return file.getvalue()


def _painting_work(album: Album, view: Box, scale: float) -> float:
    """A refusal is not rate-limited, so judging has to be cheap. Snapshots share shapes, and each is weighed once."""
    total, weights = 0.0, dict[int, float]()
    for snapshot in album:
        for shape in snapshot.shapes:
            if (weight := weights.get(id(shape))) is None:
                weight = weights[id(shape)] = raster.work([shape], view, scale)
            total += weight
        if total > MAX_WORK:
            break
    return total


def _indexed(frame: Image.Image) -> Image.Image:
    return frame.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
