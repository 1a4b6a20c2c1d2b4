"""A board as plain squares: a picture for explaining, and a table for `towers/squares.html`."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from core import gf2
from towers.rules.plan import DARK, JAMMED_DARK, JAMMED_LIT, LIT, WALL, Plan
from towers.rules.wiring import Place

PITCH = 44
KINDS = {DARK: "dark", LIT: "lit", JAMMED_DARK: "dark jammed", JAMMED_LIT: "lit jammed", WALL: "wall"}
KIND_NAMES = {
    "dark": pgettext_lazy("a window", "dark"),
    "lit": pgettext_lazy("a window", "lit"),
    "dark jammed": pgettext_lazy("a window", "dark jammed"),
    "lit jammed": pgettext_lazy("a window", "lit jammed"),
    "wall": pgettext_lazy("a window", "wall"),
}
_MARKS = {"press": gettext_lazy("to press"), "proof": gettext_lazy("in the proof")}


def diagram(
    plan: Plan,
    label: StrOrPromise,
    marked: int = 0,
    mark: str = "press",
    link: Callable[[Place], str] | None = None,
    ringed: int = 0,
    boxed: int = 0,
) -> SafeString:
    """With `link`, every square is one. Without, the label also lists the marks, for those who cannot see them."""
    windows = {place: number for number, place in enumerate(plan.places)}
    squares = []
    for r, row in enumerate(plan.rows):
        for c, cell in enumerate(row):
            x, y = c * PITCH, r * PITCH
            inside = f'<rect class="{KINDS[cell]}" x="{x + 2}" y="{y + 2}" width="40" height="40" rx="6"/>'
            if cell in (JAMMED_DARK, JAMMED_LIT):
                inside += f'<path class="cross" d="M{x + 12} {y + 12}l20 20m0-20l-20 20"/>'
            bit = 1 << windows[r, c] if (r, c) in windows else 0
            if marked & bit:
                inside += f'<circle class="{mark}" cx="{x + 22}" cy="{y + 22}" r="{9 if mark == "press" else 14}"/>'
            if ringed & bit:
                inside += f'<circle class="because" cx="{x + 22}" cy="{y + 22}" r="19"/>'
            if boxed & bit:
                inside += f'<rect class="boxed" x="{x + 2}" y="{y + 2}" width="40" height="40" rx="6"/>'
            if link:
                name = f"{plan.place_name((r, c))}: {KIND_NAMES[KINDS[cell]]}"
                if marked & bit:
                    name += f", {_MARKS[mark]}"
                inside = f'<a href="{escape(link((r, c)))}" aria-label="{escape(name)}">{inside}</a>'
            squares.append(inside)
    lists = {
        _("Marked: %(windows)s"): 0 if link else marked,
        _("Ringed: %(windows)s"): ringed,
        _("Boxed: %(windows)s"): boxed,
    }
    for wording, cells in lists.items():
        if cells:
            label = f"{label}. " + wording % {"windows": "; ".join(map(plan.window_name, gf2.bits(cells)))}
    width, height = plan.width * PITCH, plan.height * PITCH
    return SafeString(
        f'<svg class="diagram" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="{"group" if link else "img"}" '
        f'aria-label="{escape(str(label))}">{"".join(squares)}</svg>'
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
