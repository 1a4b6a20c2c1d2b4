"""When two plans are the same puzzle turned, mirrored, padded with wall or with light and dark swapped."""

from functools import lru_cache
from itertools import product

from core import gf2
from towers.rules.plan import Plan
from towers.rules.tower import Tower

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


Layout = list[tuple[int, int, int]]  # each window's row, column and reach


def gives_away(plan: Plan, daily: Tower) -> bool:
    """Whether the plan is that tower, however turned, at its start or up to two presses into it.

    Further in, it would be declining the plans of everybody else who happens to bring that shape.
    """
    if plan.windows != daily.plan.windows or not plan.wrong:
        return False
    daily_layout, openings = _openings(daily.plan)
    return any(layout == daily_layout and wrong in openings for layout, wrong in _layouts(plan))


@lru_cache(maxsize=32)
def _layouts(plan: Plan) -> list[tuple[Layout, int]]:
    """Seen from each side, the layout and the windows that are wrong. The first is the plan as it stands."""
    layouts = []
    for windows in orientations(plan):
        layout = [(row, column, reach) for row, column, _, reach in windows]
        wrong = gf2.mask(number for number, (_, _, is_wrong, _) in enumerate(windows) if is_wrong)
        layouts.append((layout, wrong))
    return layouts


@lru_cache(maxsize=4)
def _openings(plan: Plan) -> tuple[Layout, frozenset[int]]:
    reaches = [0, *(plan.reach[switch] for switch in gf2.bits(plan.pressable))]
    layout, _ = _layouts(plan)[0]
    return layout, frozenset(plan.wrong ^ first ^ second for first in reaches for second in reaches)
