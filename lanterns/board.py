"""A row's markup in each layout that a player can choose: the lanterns as links, and the arithmetic under them."""

import re
from functools import lru_cache
from math import prod

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.functional import lazy
from django.utils.safestring import SafeString
from django.utils.translation import gettext_noop, ngettext, pgettext

from core import gf2
from core.picture import Light, svg
from core.picture.sky import fireworks
from core.play.board import Board, Cell, Drawing, cross, ring, still
from core.translation import thousands
from lanterns.rules import LEVELS, PRIMES, Row, deal_row, factors_of, list_flames, primes_in, split
from lanterns.scene import MIDDLE_Y, NUMBER_Y, flame_places, pen_for, row_stage

LAYOUT_COOKIE = "lanterns"
FLAMES, COLUMNS, NUMBERS = "flames", "columns", "numbers"
LAYOUTS = {FLAMES: gettext_noop("Flames"), COLUMNS: gettext_noop("Columns"), NUMBERS: gettext_noop("No flames")}
_NUMBER_SIZES = {1: 20, 2: 20, 3: 20, 4: 19}  # by count of digits; longer numbers are set smaller still
FIREWORKS = SafeString(fireworks((110, 80), (250, 70), (510, 60), (640, 170), (380, 250)))


def chosen_layout(request: HttpRequest) -> str:
    layout = request.COOKIES.get(LAYOUT_COOKIE, "")
    return layout if layout in LAYOUTS else FLAMES


def drawing(row: Row, level: int, with_flames: bool) -> Drawing:
    stage = row_stage(row, level, with_flames=with_flames)
    flames = row.flames if with_flames else [0] * len(row.numbers)
    return Drawing.of(stage, [_lantern(*each) for each in zip(row.numbers, flames, stage.lights, strict=True)])


def column_board(row: Row, level: int) -> Board:
    """A line for each lantern, with each prime's flames under one another."""
    cells = []
    for number, flames in zip(row.numbers, row.flames, strict=True):
        inside = f'<b class="number">{number}</b>{_flame_columns(flames, level)}'
        cells.append(_cell(number, flames, (inside, inside)))
    return Board(cells, '<span id="game"></span>', still="span")


def _flame_columns(flames: int, level: int) -> SafeString:
    primes = primes_in(flames)
    columns = (
        f'<i><b class="flame p{prime}">{prime}</b></i>' if prime in primes else "<i></i>"
        for prime in PRIMES[: LEVELS[level].primes]
    )
    return SafeString("".join(columns))


def _lantern(number: int, flames: int, light: Light) -> Cell:
    pen, primes = pen_for(light.box), primes_in(flames)

    def text(kind: str, x: float, y: float, size: float, value: int) -> str:
        place = f'x="{pen.x + x * pen.scale:.1f}" y="{pen.y + y * pen.scale:.1f}" font-size="{size * pen.scale:.1f}"'
        return f'<text class="{kind}" {place}>{value}</text>'

    size = _NUMBER_SIZES.get(len(str(number)), 16)
    words = text("number", 0, NUMBER_Y if flames else MIDDLE_Y, size, number)
    for prime, (x, y) in zip(primes, flame_places(len(primes)), strict=True):
        words += text("prime", x, y, 14.5, prime)
    words += svg.frame(light.box, 'class="target" rx="8"') + cross(pen.x + 24 * pen.scale, pen.y + 10 * pen.scale, 11)
    insides = (svg.elements(light.dark) + words, svg.elements(light.lit) + words)
    return _cell(number, flames, insides, ring(light.box))


def _cell(number: int, flames: int, insides: tuple[str, str], ring: str = "") -> Cell:
    labels = _lazy_label(number, flames, False), _lazy_label(number, flames, True)
    return Cell(labels, insides, f' data-number="{number}"', ring=ring)


def _label(number: int, flames: int, is_lit: bool) -> str:
    state = pgettext("of one lantern", "lit") if is_lit else pgettext("of one lantern", "dark")
    if not flames:
        return f"{number}, {state}."
    named = ngettext("flame %(primes)s", "flames %(primes)s", flames.bit_count()) % {"primes": list_flames(flames)}
    return f"{number}, {named}, {state}."


_lazy_label = lazy(_label, str)


@lru_cache(maxsize=len(LEVELS))
def sample_picture(level: int) -> SafeString:
    """A row that no address deals, so that its lit lanterns give nothing away."""
    row = deal_row(f"sample-{level}", LEVELS[level])
    return still(row_stage(row, level, numerals=True), row.goal(0))


def render_sums(row: Row, position: int, level: int, layout: str) -> str:
    """The product, its factors, and how far it is from a square."""
    product = prod(row.chosen(position))
    side, remainder = split(product)
    context = {
        "product": _in_groups(product) if position else "",
        "product_size": _size_class(product),
        "factors": factors_of(product),
        "side": _in_groups(side),
        "remainder": _in_groups(remainder) if remainder else "",
        "layout": layout,
        "columns": _flame_columns(gf2.combine(row.flames, position), level) if layout == COLUMNS else "",
        "primes": row.unpaired(position),
    }
    return render_to_string("lanterns/sums.html", context)


def _in_groups(number: int) -> SafeString:
    """A number that is wider than the screen breaks between its groups of digits."""
    return SafeString(re.sub(r"\D", r"\g<0><wbr>", thousands(number)))


def _size_class(product: int) -> str:
    """The stylesheet sets a long product in smaller type."""
    if product > 10**26:
        return "huge"
    return "large" if product > 10**12 else "small"
