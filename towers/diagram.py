"""A board as plain squares: a picture for explaining, and a table for `towers/squares.html`."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from django.utils.safestring import SafeString

from core import gf2
from towers.rules.plan import DARK, JAMMED_DARK, JAMMED_LIT, LIT, WALL, Plan
from towers.rules.wiring import Place

PITCH = 44
KINDS = {DARK: "dark", LIT: "lit", JAMMED_DARK: "dark jammed", JAMMED_LIT: "lit jammed", WALL: "wall"}
_MARKS = {"press": "to press", "proof": "in the proof"}


def diagram(
    plan: Plan,
    label: str,
    marked: int = 0,
    mark: str = "press",
    link: Callable[[Place], str] | None = None,
    ringed: int = 0,
    boxed: int = 0,
) -> SafeString:
    """With `link`, every square is one. Without, the label also lists the marks, for those who cannot see them."""
    windows = {place: number for number, place in enumerate(plan.places)}
    squares, spoken = [], []
    for r, row in enumerate(plan.rows):
        for c, cell in enumerate(row):
            x, y, name = c * PITCH, r * PITCH, plan.place_name((r, c))
            inside = f'<rect class="{KINDS[cell]}" x="{x + 2}" y="{y + 2}" width="40" height="40" rx="6"/>'
            if cell in (JAMMED_DARK, JAMMED_LIT):
                inside += f'<path class="cross" d="M{x + 12} {y + 12}l20 20m0-20l-20 20"/>'
            state = KINDS[cell]
            bit = 1 << windows[r, c] if (r, c) in windows else 0
            if marked & bit:
                inside += f'<circle class="{mark}" cx="{x + 22}" cy="{y + 22}" r="{9 if mark == "press" else 14}"/>'
                state += f", {_MARKS[mark]}"
                spoken.append(name)
            if ringed & bit:
                inside += f'<circle class="because" cx="{x + 22}" cy="{y + 22}" r="19"/>'
            if boxed & bit:
                inside += f'<rect class="boxed" x="{x + 2}" y="{y + 2}" width="40" height="40" rx="6"/>'
            if link:
                href = escape(link((r, c)))
                inside = f'<a href="{href}" aria-label="{name}: {state}">{inside}</a>'
            squares.append(inside)
    if spoken and not link:
        label += f". Marked: {'; '.join(spoken)}"
    for word, cells in (("Ringed", ringed), ("Boxed", boxed)):
        if cells:
            label += f". {word}: {'; '.join(map(plan.window_name, gf2.bits(cells)))}"
    width, height = plan.width * PITCH, plan.height * PITCH
    return SafeString(
        f'<svg class="diagram" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="{"group" if link else "img"}" '
        f'aria-label="{escape(label)}">{"".join(squares)}</svg>'
    )


def table(squares: Sequence[object], row_names: Sequence[object], shows_digits: bool = False) -> dict[str, Any]:
    """The squares are in reading order."""
    width = len(squares) // len(row_names)
    return {
        "columns": range(1, width + 1),
        "rows": [(name, squares[row * width : (row + 1) * width]) for row, name in enumerate(row_names)],
        "shows_digits": shows_digits,
        "is_wide": width > 10,  # so it has to scroll sideways on a phone
        "is_tall": len(row_names) > 16,  # so it has to scroll up and down, to leave room for its buttons
    }


def square(step: str, kind: str, label: str, latest: str, digit: str = "") -> dict[str, Any]:
    """A square to tap. The page opens on that of the `latest` step, so a tap with no script keeps its place."""
    return {"step": step, "kind": kind, "label": label, "digit": digit, "is_latest": bool(step) and step == latest}
