"""A row's markup: the lanterns as links, with their numerals in real text."""

from functools import cache

from django.utils.safestring import SafeString

from core.picture import Light, svg
from core.picture.fireworks import fireworks
from core.play.board import Board, Cell, Drawing, cross, ring, still
from lanterns.puzzle.deal import deal_row
from lanterns.puzzle.levels import LEVELS, PRIMES
from lanterns.puzzle.row import Row, name_flames, primes_in
from lanterns.scene.strings import MIDDLE_Y, NUMBER_Y, flame_places, pen_for, row_stage

_NUMBER_SIZES = {1: 20, 2: 20, 3: 20, 4: 19}  # by count of digits; longer numbers are set smaller still


def drawing(row: Row, level: int, with_flames: bool) -> Drawing:
    stage = row_stage(row, level, with_flames=with_flames)
    flames = row.flames if with_flames else [0] * len(row.numbers)
    return Drawing.of(stage, [_lantern(*each) for each in zip(row.numbers, flames, stage.lights, strict=True)])


def column_board(row: Row, level: int) -> Board:
    """A line for each lantern, with each prime's flames under one another."""
    cells = []
    for number, flames in zip(row.numbers, row.flames, strict=True):
        inside = f'<b class="number">{number}</b>{flame_columns(flames, level)}'
        cells.append(_cell(number, flames, (inside, inside)))
    return Board(cells, '<span id="game"></span>', still="span")


def flame_columns(flames: int, level: int) -> SafeString:
    primes = primes_in(flames)
    columns = (
        f'<i><b class="flame p{prime}">{prime}</b></i>' if prime in primes else "<i></i>"
        for prime in PRIMES[: LEVELS[level].primes]
    )
    return SafeString("".join(columns))


@cache
def celebration() -> SafeString:
    return SafeString(fireworks((110, 80), (250, 70), (510, 60), (640, 170), (380, 250)))


def _lantern(number: int, flames: int, light: Light) -> Cell:
    pen, primes = pen_for(light.box), primes_in(flames)

    def text(kind: str, x: float, y: float, size: float, value: int) -> str:
        place = f'x="{pen.x + x * pen.scale:.1f}" y="{pen.y + y * pen.scale:.1f}" font-size="{size * pen.scale:.1f}"'
        return f'<text class="{kind}" {place}>{value}</text>'

    size = _NUMBER_SIZES.get(len(str(number)), 16)
    words = text("number", 0, NUMBER_Y if flames else MIDDLE_Y, size, number)
    for prime, (x, y) in zip(primes, flame_places(len(primes)), strict=True):
        words += text("prime", x, y, 13.5, prime)
    words += svg.frame(light.box, 'class="target" rx="8"') + cross(pen.x + 24 * pen.scale, pen.y + 10 * pen.scale, 11)
    insides = (svg.elements(light.dark) + words, svg.elements(light.lit) + words)
    return _cell(number, flames, insides, ring(light.box))


def _cell(number: int, flames: int, insides: tuple[str, str], ring: str = "") -> Cell:
    label = f"{number}, {name_flames(flames)}" if flames else str(number)
    return Cell((f"{label}, dark.", f"{label}, lit."), insides, f' data-number="{number}"', ring=ring)


@cache
def sample_picture(level: int) -> SafeString:
    """A row that no address deals, so that its lit lanterns give nothing away."""
    row = deal_row(f"sample-{level}", LEVELS[level])
    return still(row_stage(row, level, numerals=True), row.goal(0))
