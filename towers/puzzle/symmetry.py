"""When two plans are the same puzzle turned, mirrored, padded with wall or with light and dark swapped."""

from itertools import product

from core import gf2
from towers.puzzle.plan import Plan

Orientation = tuple[tuple[int, int, int, int], ...]


def canonical_form(plan: Plan) -> Orientation:
    """Returns a value that is equal for two plans exactly when they are the same puzzle."""
    return min(orientations(plan))


def orientations(plan: Plan) -> list[Orientation]:
    """The plan seen from all eight sides: for each window its place, whether it is wrong, and its switch's reach."""
    return [_seen_from(plan, *view) for view in product((False, True), (1, -1), (1, -1))]


def _seen_from(plan: Plan, turned: bool, down: int, right: int) -> Orientation:
    places = [(c * down, r * right) if turned else (r * down, c * right) for r, c in plan.places]
    top, left = min(r for r, _ in places), min(c for _, c in places)
    order = sorted(range(plan.windows), key=places.__getitem__)
    renumbered = [1 << order.index(window) for window in range(plan.windows)]
    return tuple(
        (
            places[window][0] - top,
            places[window][1] - left,
            (plan.wrong >> window) & 1,
            gf2.combine(renumbered, plan.reach[window]) if (plan.pressable >> window) & 1 else 0,
        )
        for window in order
    )
