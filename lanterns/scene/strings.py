"""Paper lanterns on strings. Each is drawn in a cell 70 units wide and 104 tall."""

from collections.abc import Iterator
from functools import cache

from core.picture import Box, Color, Light, Oval, Pen, Rectangle, Shape, Stage, mix, rgb
from lanterns.puzzle.levels import PRIMES
from lanterns.puzzle.row import Row, primes_in
from lanterns.scene.lake import FOCUS, GOLD, HEIGHT, INK, SKIES, WIDTH, lake

FLAME_COLORS = dict(
    zip(
        PRIMES,
        map(rgb, (0xFFE066, 0xFF9E7A, 0x8FE3A0, 0x8CCBFF, 0xE3A8FF, 0xFFFFFF, 0x6FE6DC, 0xFFA8CC, 0xC9D97A, 0xBDB8FF)),
        strict=True,
    )
)
NUMBER_Y, FLAME_Y = 43, 89
_PAPERS = tuple(map(rgb, (0xFF9A4D, 0xFFB84D, 0xFF8A70, 0xFFC857)))
_CORD = rgb(0xB79A8A)
# Which of the seven segments make each digit, and where each segment lies.
_DIGITS = ("abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg")
_SEGMENTS = {
    "a": (0, 0, 7, 2), "b": (5, 0, 2, 8), "c": (5, 6, 2, 8), "d": (0, 12, 7, 2),
    "e": (0, 6, 2, 8), "f": (0, 0, 2, 8), "g": (0, 6, 7, 2),
}  # fmt: skip


def row_stage(row: Row, level: int, numerals: bool = False) -> Stage:
    """A page writes the numbers as text. An album has no text, so it asks for `numerals` made of shapes."""
    cords, boxes = hang(len(row.numbers))
    lights = []
    for index, (box, number, flames) in enumerate(zip(boxes, row.numbers, row.flames, strict=True)):
        pen = pen_for(box)
        parts = [*_paper(pen, _PAPERS[index % len(_PAPERS)]), *_flames(pen, primes_in(flames))]
        lights.append(Light.of(box, parts + (list(_numerals(pen, number)) if numerals else [])))
    return Stage(WIDTH, HEIGHT, FOCUS, {**lake(SKIES[level % len(SKIES)]), "cords": cords}, tuple(lights))


def covered_stage(level: int, lanterns: int) -> Stage:
    """Blank lanterns: their count is set by the weekday, so it gives nothing away."""
    cords, boxes = hang(lanterns)
    blanks = tuple(shape for box in boxes for shape, _ in _paper(pen_for(box), _PAPERS[0]))
    return Stage(WIDTH, HEIGHT, FOCUS, {**lake(SKIES[level % len(SKIES)]), "cords": cords + blanks}, ())


def pen_for(box: Box) -> Pen:
    """The origin is where the lantern hangs from its string."""
    return Pen((box.left + box.right) / 2, box.top, box.width / 70)


def flame_places(count: int) -> list[float]:
    return [(flame - (count - 1) / 2) * 17 for flame in range(count)]


@cache
def hang(lanterns: int) -> tuple[tuple[Shape, ...], tuple[Box, ...]]:
    """The strings, and a cell for each lantern. No string holds more than a phone can show."""
    strings = 2 if lanterns <= 8 else 3
    counts = [(lanterns + string) // strings for string in range(strings)]
    counts.insert(strings // 2, counts.pop())
    width = min(92, (FOCUS.width - 6) // max(counts), (HEIGHT - 26) / strings * 70 // 104)
    height, pitch = round(width * 104 / 70), min(width + 14, (FOCUS.width - 6) // max(counts))
    cords: list[Shape] = []
    boxes = []
    for string, count in enumerate(counts):
        top = 2 + string * (height + (8 if strings == 2 else 1))
        cords += (Rectangle(x, _sag(x + 10, top), 20.5, 1.5, _CORD) for x in range(0, WIDTH, 20))
        cords += (Oval(x, _sag(x, top) + 5, 2.5, 3.5, GOLD) for x in (30, 90, 150, 610, 670, 730))
        for place in range(count):
            x = WIDTH / 2 + (place - (count - 1) / 2) * pitch
            boxes.append(Box(x - width / 2, _sag(x, top), x + width / 2, _sag(x, top) + height))
    return tuple(cords), tuple(boxes)


def _sag(x: float, top: float) -> float:
    return round(top + 14 * (1 - (2 * x / WIDTH - 1) ** 2), 1)


def _paper(pen: Pen, lit: Color) -> Iterator[tuple[Shape, Color]]:
    dark, cap = mix(rgb(0x3A2F5C), lit, 0.1), rgb(0x8A3A2E)
    yield pen.draw(Rectangle, -0.7, 0, 1.4, 82, _CORD), _CORD
    yield pen.draw(Rectangle, -12, 9, 24, 68, INK), cap
    yield pen.draw(Oval, 0, NUMBER_Y, 33, 30, mix(dark, _CORD, 0.45)), mix(lit, cap, 0.35)
    for wide, light in ((31.5, 0), (25, 0.25), (17, 0.5), (8, 0.7)):
        yield pen.draw(Oval, 0, NUMBER_Y, wide, 28.7, mix(dark, _CORD, light / 8)), mix(lit, rgb(0xFFF6D6), light)


def _flames(pen: Pen, primes: list[int]) -> Iterator[tuple[Shape, Color]]:
    for prime, x in zip(primes, flame_places(len(primes)), strict=True):
        color = FLAME_COLORS[prime]
        yield pen.draw(Oval, x, FLAME_Y - 6, 3.5, 6.5, color), color
        yield pen.draw(Oval, x, FLAME_Y, 8.2, 8.2, color), color


def _numerals(pen: Pen, number: int) -> Iterator[tuple[Shape, Color]]:
    digits = str(number)
    for place, digit in enumerate(digits):
        left = (place - len(digits) / 2) * 10 + 1.5
        for x, y, w, h in map(_SEGMENTS.__getitem__, _DIGITS[int(digit)]):
            yield pen.draw(Rectangle, left + x, NUMBER_Y - 7 + y, w, h, rgb(0xF3EEFF)), INK
