"""Whether a product is a square, by plain integer arithmetic that does not depend on the flames."""

from collections.abc import Sequence
from math import isqrt, prod


def is_square_set(numbers: Sequence[int]) -> bool:
    return bool(numbers) and split(prod(numbers))[1] == 0


def split(product: int) -> tuple[int, int]:
    """(root, remainder), where product = root² + remainder and the root is as large as can be."""
    root = isqrt(product)
    return root, product - root * root
