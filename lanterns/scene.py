"""Paper lanterns on strings, over a lake at dusk."""

from collections.abc import Iterator

from core.picture import Box, Color, Light, Oval, Pen, Rectangle, Shape, Stage, mix, rgb
from core.picture.sky import Sky
from core.seeded_random import SeededRandom
from lanterns.rules import PRIMES, Row, primes_in

WIDTH, HEIGHT, SHORE = 760, 340, 296
FOCUS = Box(200, 62, 560, HEIGHT)  # low enough for a short screen to show three strings at nearly full size
INK = rgb(0x150F2B)
GOLD = rgb(0xFFD47A)
# One for each level, from sunset to midnight.
SKIES = (
    Sky(rgb(0x1D1745), rgb(0x573270), rgb(0xE58657)),
    Sky(rgb(0x17133C), rgb(0x462A68), rgb(0xC4666A)),
    Sky(rgb(0x111034), rgb(0x33285F), rgb(0x93558A)),
    Sky(rgb(0x0B1030), rgb(0x202C5E), rgb(0x5A63A0)),
    Sky(rgb(0x070A20), rgb(0x141C48), rgb(0x35447F)),
)
# lanterns.css repeats these for the flames that are HTML.
FLAME_COLORS = dict(
    zip(
        PRIMES,
        map(rgb, (0xFFE066, 0xFF9E7A, 0x8FE3A0, 0x8CCBFF, 0xE3A8FF, 0xFFFFFF, 0x6FE6DC, 0xFFA8CC, 0xC9D97A, 0xBDB8FF)),
        strict=True,
    )
)
NUMBER_Y, MIDDLE_Y = 28, 46.5
_CELL_WIDTH, _CELL_HEIGHT = 70, 90  # the units in which a lantern is drawn
_PAPERS = tuple(map(rgb, (0xFF9A4D, 0xFFB84D, 0xFF8A70, 0xFFC857)))
_CORD, _GLOW, _CAP = rgb(0xB79A8A), rgb(0xFFF6D6), rgb(0x8A3A2E)
# Which of the seven segments make each digit, and where each segment lies.
_DIGITS = ("abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg")
_SEGMENTS = {
    "a": (0, 0, 7, 2), "b": (5, 0, 2, 8), "c": (5, 6, 2, 8), "d": (0, 12, 7, 2),
    "e": (0, 6, 2, 8), "f": (0, 0, 2, 8), "g": (0, 6, 7, 2),
}  # fmt: skip


def row_stage(row: Row, level: int, numerals: bool = False, with_flames: bool = True) -> Stage:
    """A page writes the numbers as text. An album has no text, so it asks for `numerals` made of shapes."""
    cords, boxes = _hang(len(row.numbers))
    lights = []
    for index, (box, number, flames) in enumerate(zip(boxes, row.numbers, row.flames, strict=True)):
        pen = pen_for(box)
        parts = list(_paper(pen, _PAPERS[index % len(_PAPERS)]))
        if with_flames:
            parts += _flames(pen, primes_in(flames))
        if numerals:
            parts += _numerals(pen, number)
        lights.append(Light.of(box, parts))
    return Stage(WIDTH, HEIGHT, FOCUS, {**_lake(level), "cords": cords}, tuple(lights))


def covered_stage(level: int) -> Stage:
    """One great lantern before strings of bulbs, because a row of lanterns could be taken for the puzzle."""
    shapes: list[Shape] = []
    for top in (FOCUS.top + 4, FOCUS.top + 70):
        shapes += _cord(top)
        shapes += (_bulb(x, top) for x in range(20, WIDTH, 40))
    pen, paper = Pen(WIDTH / 2, FOCUS.top + 19, 2.3), _PAPERS[0]
    shapes += (Oval(WIDTH / 2, SHORE + 7 + 9 * row, 62 - 15 * row, 1.8, paper) for row in range(4))
    shapes += Light.of(FOCUS, _paper(pen, paper)).lit
    shapes += _question_mark(pen, paper)
    return Stage(WIDTH, HEIGHT, FOCUS, {**_lake(level), "cords": tuple(shapes)}, ())


def pen_for(box: Box) -> Pen:
    """The origin is where the lantern hangs from its string."""
    return Pen((box.left + box.right) / 2, box.top, box.width / _CELL_WIDTH)


def flame_places(count: int) -> list[tuple[float, float]]:
    """In rows of two, because four side by side are too small to read on a phone."""
    rows = [min(2, count - first) for first in range(0, count, 2)]
    top = 49 if len(rows) > 1 else 55
    return [((place - (size - 1) / 2) * 28, top + 20 * row) for row, size in enumerate(rows) for place in range(size)]


def _hang(lanterns: int) -> tuple[tuple[Shape, ...], tuple[Box, ...]]:
    """The strings, and a cell for each lantern. No string holds more than a phone can show."""
    strings = 2 if lanterns <= 8 else 3
    counts = [(lanterns + string) // strings for string in range(strings)]
    counts.insert(strings // 2, counts.pop())
    width = 70 if strings == 3 else 88
    height, pitch = round(width * _CELL_HEIGHT / _CELL_WIDTH), min(width + 14, FOCUS.width // max(counts))
    cords: list[Shape] = []
    boxes = []
    for string, count in enumerate(counts):
        top = FOCUS.top - 10 + string * (height + (4 if strings == 2 else 0))
        cords += _cord(top)
        cords += (_bulb(x, top) for x in (30, 90, 150, 610, 670, 730))
        for place in range(count):
            x = WIDTH / 2 + (place - (count - 1) / 2) * pitch
            boxes.append(Box(x - width / 2, _sag(x, top), x + width / 2, _sag(x, top) + height))
    return tuple(cords), tuple(boxes)


def _cord(top: float) -> Iterator[Shape]:
    return (Rectangle(x, _sag(x + 10, top), 20.5, 1.5, _CORD) for x in range(0, WIDTH, 20))


def _bulb(x: float, top: float) -> Shape:
    return Oval(x, _sag(x, top) + 5, 2.5, 3.5, GOLD)


def _sag(x: float, top: float) -> float:
    return round(top + 14 * (1 - (2 * x / WIDTH - 1) ** 2), 1)


def _paper(pen: Pen, lit: Color) -> Iterator[tuple[Shape, Color]]:
    dark = mix(rgb(0x3A2F5C), lit, 0.1)
    yield pen.draw(Rectangle, -0.7, 0, 1.4, 8, _CORD), _CORD
    yield pen.draw(Rectangle, -13, 5, 26, 83, INK), _CAP
    rim = mix(dark, _CORD, 0.45), mix(lit, _CAP, 0.35)
    yield from _barrel(pen, 33, 38, *rim)
    yield from _barrel(pen, 31.5, 36.7, dark, lit)
    for wide, light in ((24, 0.3), (13, 0.6)):
        yield pen.draw(Oval, 0, MIDDLE_Y, wide, 36.7, mix(dark, _CORD, light / 8)), mix(lit, _GLOW, light)


def _barrel(pen: Pen, wide: float, tall: float, dark: Color, lit: Color) -> Iterator[tuple[Shape, Color]]:
    """Fuller at the corners than an oval, which leaves room for four flames."""
    for y in (MIDDLE_Y - 12, MIDDLE_Y + 12):
        yield pen.draw(Oval, 0, y, wide, tall - 12, dark), lit
    yield pen.draw(Rectangle, -wide, MIDDLE_Y - 12, 2 * wide, 24, dark), lit


def _question_mark(pen: Pen, paper: Color) -> tuple[Shape, ...]:
    """A ring, with its lower left painted out in the colour of the lantern's middle."""
    middle = mix(paper, _GLOW, 0.6)
    return (
        pen.draw(Oval, 0, 39, 10.5, 10.5, _CAP),
        pen.draw(Oval, 0, 39, 5.5, 5.5, middle),
        pen.draw(Rectangle, -11.5, 39, 9, 12, middle),
        pen.draw(Rectangle, -2.5, 45, 5, 10, _CAP),
        pen.draw(Oval, 0, 62, 3.2, 3.2, _CAP),
    )


def _flames(pen: Pen, primes: list[int]) -> Iterator[tuple[Shape, Color]]:
    for prime, (x, y) in zip(primes, flame_places(len(primes)), strict=True):
        yield pen.draw(Oval, x, y, 13.2, 10, INK), INK
        yield pen.draw(Oval, x, y, 12, 8.8, FLAME_COLORS[prime]), FLAME_COLORS[prime]


def _numerals(pen: Pen, number: int) -> Iterator[tuple[Shape, Color]]:
    digits = str(number)
    for place, digit in enumerate(digits):
        left = (place - len(digits) / 2) * 10 + 1.5
        for x, y, w, h in map(_SEGMENTS.__getitem__, _DIGITS[int(digit)]):
            yield pen.draw(Rectangle, left + x, NUMBER_Y - 7 + y, w, h, rgb(0xF3EEFF)), INK


def _lake(level: int) -> dict[str, tuple[Shape, ...]]:
    sky, random = SKIES[level], SeededRandom("lake", "scenery")
    far, near, water = mix(sky.horizon, sky.middle, 0.65), mix(sky.middle, INK, 0.5), mix(sky.middle, INK, 0.3)
    hills = (
        *(Oval(x, SHORE + 8, 150, rise, far) for x, rise in ((60, 90), (280, 48), (500, 40), (700, 100))),
        *(Oval(x, SHORE + 6, 130, rise, near) for x, rise in ((90, 48), (690, 40))),
    )
    ripples = (
        Rectangle(
            random.below(WIDTH - 60), SHORE + 4 + random.below(36), random.between(18, 60), 1.2, sky.colour_at(0.85)
        )
        for _ in range(18)
    )
    pagoda = (
        part
        for floor in range(3)
        for part in (
            Rectangle(76 + floor * 3, 234 - floor * 18, 28 - floor * 6, 20, INK),
            Oval(90, 234 - floor * 18, 27 - floor * 5, 3.5, INK),
            Rectangle(88, 241 - floor * 18, 4, 6, GOLD),
        )
    )
    boat = (
        Oval(650, 312, 30, 5, INK),
        Oval(644, 300, 4, 10, INK),
        Oval(644, 287, 4, 4, INK),
        Oval(670, 299, 3, 4, GOLD),
    )
    return {
        "sky": sky.bands(WIDTH, SHORE) + sky.stars(random, WIDTH, SHORE, 36),
        "moon": sky.moon(660, 84, SHORE),
        "lake": (*hills, Rectangle(0, SHORE, WIDTH, HEIGHT - SHORE, water), *ripples, *pagoda, *boat),
    }
