"""A plan as a plain grid of squares, for explaining."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape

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


_PLACE = re.compile(r"([0-9]{1,2})-([0-9]{1,2})")


@dataclass(frozen=True)
class Squares:
    squares: Sequence[object]  # in reading order
    row_numbers: range
    shows_digits: bool = False

    @property
    def width(self) -> int:
        return len(self.squares) // len(self.row_numbers)

    @property
    def columns(self) -> range:
        return range(1, self.width + 1)

    @property
    def rows(self) -> list[tuple[int, Sequence[object]]]:
        starts = range(0, len(self.squares), self.width)
        return [
            (number, self.squares[start : start + self.width])
            for number, start in zip(self.row_numbers, starts, strict=True)
        ]

    @property
    def is_wide(self) -> bool:
        """Whether it has to scroll sideways on a phone."""
        return self.width > 10

    @property
    def is_tall(self) -> bool:
        """Whether it has to scroll up and down, to leave room for its buttons."""
        return len(self.row_numbers) > 16


@dataclass(frozen=True)
class Paintable:
    step: str
    kind: str
    label: str
    is_latest: bool  # the page opens on it, so that a stroke with no script keeps its place


def step_at(place: Place) -> str:
    return f"{place[0]}-{place[1]}"


def place_in(step: str) -> Place | None:
    found = _PLACE.fullmatch(step)
    return (int(found[1]), int(found[2])) if found else None


def latest_place(steps: list[str], height: int, width: int) -> Place:
    places = (place for step in reversed(steps) if (place := place_in(step)))
    return next(((row, column) for row, column in places if row < height and column < width), (0, 0))
