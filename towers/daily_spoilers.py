"""Recognising today's daily tower when somebody brings it to be solved."""

from functools import lru_cache

from core import gf2
from towers.puzzle.plan import Plan
from towers.puzzle.symmetry import orientations
from towers.puzzle.tower import Tower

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
