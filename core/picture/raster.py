"""Shapes as pixels."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from math import ceil, prod, sqrt

from PIL import Image, ImageDraw

from core.picture import Box, Color, Oval, Shape, bounds

# Work is counted in pixels filled. These put Python's own overhead in the same unit.
_PER_SHAPE = 12_000
_PER_ROW = 6_000
_PER_OVAL_ROW = 400
_SMOOTH_WORK = 600_000_000
_SMOOTH_PIXELS = 1_200_000
_STRIP_PIXELS = 600_000
QUICK_WORK = 100_000_000

# A picture takes megabytes, and what one thread frees malloc seldom gives to another, so a lock would not bound the
# memory. Only these two threads paint. Small pictures have their own, and never wait for a slow one.
quick_painter = ThreadPoolExecutor(1, "quick-painter")
slow_painter = ThreadPoolExecutor(1, "slow-painter")


def work(shapes: Iterable[Shape], view: Box, scale: float) -> float:
    """Estimates the cost of `paint`, in pixels filled, without painting anything."""
    total = 0.0
    for shape in shapes:
        left, top, right, bottom = bounds(shape)
        wide = max(0.0, min(right, view.right) - max(left, view.left)) * scale
        tall = max(0.0, min(bottom, view.bottom) - max(top, view.top)) * scale
        total += _PER_SHAPE + wide * tall
        if wide and isinstance(shape, Oval):
            total += tall * _PER_ROW if _is_huge(shape, view) else (shape.w + shape.h) * scale * _PER_OVAL_ROW
    return total


def paint(shapes: Iterable[Shape], view: Box, scale: float, rows: range | None = None) -> Image.Image:
    """Paints the whole picture, or only these rows of its pixels."""
    width, height = _size(view, scale)
    first_row, height = (rows.start, len(rows)) if rows else (0, height)
    image = Image.new("RGB", (width, height), "white")
    draw = ImageDraw.Draw(image)
    for shape in shapes:
        box = bounds(shape)
        left, right = (box.left - view.left) * scale, (box.right - view.left) * scale
        top, bottom = (box.top - view.top) * scale - first_row, (box.bottom - view.top) * scale - first_row
        if not (shape.w and shape.h) or right <= 0 or bottom <= 0 or left >= width or top >= height:
            continue
        if not isinstance(shape, Oval):
            draw.rectangle(_pixels(max(left, 0), max(top, 0), min(right, width), min(bottom, height)), shape.color)
        elif _is_huge(shape, view):
            _fill_rows(draw, Box(left, top, right, bottom), width, height, shape.color)
        else:
            draw.ellipse(_pixels(left, top, right, bottom), shape.color)
    return image


def paint_smoothly(shapes: Sequence[Shape], view: Box, scale: float) -> Image.Image:
    """Pillow does not soften edges, so where time and memory allow, paint at twice the size and shrink."""
    width, height = _size(view, scale)
    if width * height > _SMOOTH_PIXELS or work(shapes, view, scale * 2) > _SMOOTH_WORK:
        return paint(shapes, view, scale)
    image, step = Image.new("RGB", (width, height)), _STRIP_PIXELS // (4 * width)
    for top in range(0, height, step):
        count = min(step, height - top)
        strip = paint(shapes, view, scale * 2, range(2 * top, 2 * (top + count)))
        image.paste(strip.resize((width, count), Image.Resampling.BOX), (0, top))
    return image


def png(shapes: Sequence[Shape], view: Box, scale: float = 1) -> bytes:
    is_quick = prod(_size(view, scale)) <= _SMOOTH_PIXELS and work(shapes, view, scale) <= QUICK_WORK
    painter = quick_painter if is_quick else slow_painter
    return painter.submit(lambda: encode_png(paint_smoothly(shapes, view, scale))).result()


def encode_png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def encode_gif(pictures: Iterator[Image.Image], pause: int) -> bytes:
    frames = (picture.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE) for picture in pictures)
    file = BytesIO()
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=pause, loop=0, optimize=False)
    return file.getvalue()


def _size(view: Box, scale: float) -> tuple[int, int]:
    return max(1, round(view.width * scale)), max(1, round(view.height * scale))


def _pixels(left: float, top: float, right: float, bottom: float) -> tuple[int, int, int, int]:
    """Pillow's boxes include their far edges. Anything thinner than a pixel still gets one."""
    x, y = round(left), round(top)
    return x, y, max(x, round(right) - 1), max(y, round(bottom) - 1)


def _is_huge(oval: Oval, view: Box) -> bool:
    return max(oval.w, oval.h) > 2 * max(view.width, view.height)


def _fill_rows(draw: ImageDraw.ImageDraw, box: Box, width: int, height: int, color: Color) -> None:
    """Pillow traces a whole ellipse, on the canvas or not. This visits only the rows that show."""
    x, y, rx, ry = (box.left + box.right) / 2, (box.top + box.bottom) / 2, box.width / 2, box.height / 2
    for row in range(max(0, int(box.top)), min(height, ceil(box.bottom)) if ry else 0):
        half = rx * sqrt(1 - min(1.0, abs(row + 0.5 - y) / ry) ** 2)
        left, right = max(0, round(x - half)), min(width, round(x + half))
        if left < right:
            draw.rectangle((left, row, right - 1, row), color)
