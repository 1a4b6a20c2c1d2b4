"""Silhouettes for grown towers. Addresses depend on them: add new ones, and never change one."""

from collections.abc import Callable

from towers.puzzle.plan import LIT, WALL

# Whether there is a window `row` floors below the top and `inset` columns from the nearer side.
_Outline = Callable[[int, int, int, int], bool]

OUTLINES: dict[str, _Outline] = {
    "block": lambda row, inset, height, width: True,
    "shoulders": lambda row, inset, height, width: inset > 0 or row >= height // 3,
    "steps": lambda row, inset, height, width: inset + row >= (width - 1) // 2,
    "twins": lambda row, inset, height, width: row >= height // 3 or inset < (width - 1) // 2,
    "gate": lambda row, inset, height, width: row < height - height // 3 or inset < (width - 1) // 2,
    "court": lambda row, inset, height, width: (
        min(row, height - 1 - row) < (height - 1) // 2 or inset < (width - 1) // 2
    ),
}


def lit_outline(name: str, height: int, width: int) -> tuple[str, ...]:
    has_window = OUTLINES[name]
    return tuple(
        "".join(LIT if has_window(row, min(c, width - 1 - c), height, width) else WALL for c in range(width))
        for row in range(height)
    )
