"""When two plans are the same puzzle turned, mirrored, padded with wall or with light and dark swapped."""

from itertools import product

from core import gf2
from towers.rules.plan import Plan
from towers.rules.tower import Tower

# Each window's row, column and reach, and then the windows that are wrong.
Orientation = tuple[tuple[tuple[int, int, int], ...], int]


def canonical_form(plan: Plan) -> Orientation:
    """Returns a value that is equal for two plans exactly when they are the same puzzle."""
    return min(_orientations(plan))


def gives_away(plan: Plan, daily: Tower) -> bool:
    """Whether the plan is that tower, however turned, at its start or up to two presses into it.

    Further in, it would be declining the plans of everybody else who happens to bring that shape.
    """
    if plan.windows != daily.plan.windows or not plan.wrong:
        return False
    daily_windows, start = _seen_from(daily.plan, False, 1, 1)
    presses = {0, *(reach for _, _, reach in daily_windows)}
    return any(
        windows == daily_windows and any(start ^ first ^ wrong in presses for first in presses)
        for windows, wrong in _orientations(plan)
    )


def _orientations(plan: Plan) -> list[Orientation]:
    return [_seen_from(plan, *view) for view in product((False, True), (1, -1), (1, -1))]


def _seen_from(plan: Plan, turned: bool, down: int, right: int) -> Orientation:
    places = [(c * down, r * right) if turned else (r * down, c * right) for r, c in plan.places]
    top, left = min(r for r, _ in places), min(c for _, c in places)
    order = sorted(range(plan.windows), key=places.__getitem__)
    renumbered = [1 << order.index(window) for window in range(plan.windows)]
    reach = [gf2.combine(renumbered, each) if (plan.pressable >> n) & 1 else 0 for n, each in enumerate(plan.reach)]
    windows = tuple((places[window][0] - top, places[window][1] - left, reach[window]) for window in order)
    return windows, gf2.combine(renumbered, plan.wrong)
