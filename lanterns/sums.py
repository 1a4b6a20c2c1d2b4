"""The arithmetic under a row: the product, its factors, and how far it is from a square."""

from math import prod
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from core import gf2
from lanterns.board import flame_columns
from lanterns.layouts import COLUMNS
from lanterns.puzzle.judge import split
from lanterns.puzzle.row import Row, factorise


class Factor(NamedTuple):
    """As text, because a template takes several times longer over a number, and this is drawn on every move."""

    prime: str
    exponent: str
    parity: str  # of the exponent: "odd" or "even"


def factors_of(number: int) -> list[Factor]:
    return [
        Factor(str(prime), str(exponent), "odd" if exponent % 2 else "even")
        for prime, exponent in factorise(number).items()
    ]


def render_sums(row: Row, at: int, level: int, layout: str) -> str:
    product = prod(row.chosen(at))
    side, remainder = split(product)
    context = {
        "product": _in_groups(product) if at else "",
        "product_size": _size_class(product),
        "factors": factors_of(product),
        "side": _in_groups(side),
        "remainder": _in_groups(remainder) if remainder else "",
        "layout": layout,
        "columns": flame_columns(gf2.combine(row.flames, at), level) if layout == COLUMNS else "",
        "primes": [str(prime) for prime in row.unpaired(at)],
    }
    return render_to_string("lanterns/sums.html", context)


def _in_groups(number: int) -> SafeString:
    """A number that is wider than the screen breaks after a comma."""
    return SafeString(f"{number:,}".replace(",", ",<wbr>"))


def _size_class(product: int) -> str:
    """The stylesheet sets a long product in smaller type."""
    if product > 10**26:
        return "huge"
    return "large" if product > 10**12 else "small"
