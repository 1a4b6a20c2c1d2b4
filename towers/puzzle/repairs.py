"""Small changes to a plan: resizing it, and making an unsolvable one solvable."""

from collections.abc import Iterator
from dataclasses import replace

from core import gf2
from core.text import counted
from towers.puzzle.plan import DARK, Plan


def resized(plan: Plan, height: int, width: int) -> Plan:
    """Crops or pads the plan with dark windows, keeping its top left corner."""
    rows = [row[:width].ljust(width, DARK) for row in plan.rows[:height]]
    return replace(plan, rows=(*rows, *[DARK * width] * (height - len(rows))))


def repairs(plan: Plan) -> Iterator[tuple[str, Plan]]:
    """Each change in words, with the solvable plan that it gives. There is always at least one."""
    single = False
    for words, changed in _single_changes(plan):
        if changed.system.solve(changed.wrong) is not None:
            single = True
            yield words, changed
    if not single:
        stuck = plan.system.reduce(plan.wrong)[1]
        yield f"Flip the {counted(stuck.bit_count(), 'window')} that elimination leaves wrong", plan.flipped(stuck)


def _single_changes(plan: Plan) -> Iterator[tuple[str, Plan]]:
    for switch in gf2.bits(plan.jammed):
        yield f"Free the switch of {plan.window_name(switch)}", plan.with_jammed(plan.jammed ^ (1 << switch))
    # A flip that leaves nothing to play comes last.
    for window in sorted(range(plan.windows), key=lambda window: plan.wrong == 1 << window):
        yield (
            f"Make {plan.window_name(window)} {'dark' if (plan.lit >> window) & 1 else 'lit'}",
            plan.flipped(1 << window),
        )
