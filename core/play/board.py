"""A board's markup, built once for a deal and joined for each move."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape, unescape
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from core import gf2
from core.picture import Box, Stage, svg
from core.play.game import PageState
from core.play.run import MARK, NO_CELL, UNMARK, Puzzle

_FILL = re.compile(r' fill="([^"]*)"')


@dataclass(frozen=True, slots=True)
class Cell:
    """Each pair is (dark, lit). Only the labels are escaped. They may be lazy, as boards are cached."""

    labels: tuple[StrOrPromise, StrOrPromise]
    insides: tuple[str, str]
    attributes: str = ""
    after: str = ""
    ring: str = ""  # drawn over it while a hint reasons from it


@dataclass(slots=True)
class _Note:
    """What sets a cell apart on one page."""

    classes: list[str] = field(default_factory=list)
    attributes: str = ""
    spoken: str = ""
    ringed: bool = False


class Board:
    def __init__(self, cells: Sequence[Cell], anchor: str, still: str = "g") -> None:
        """`anchor` is the element with id="game". `still` is the tag of a cell that cannot be pressed."""
        self.cells, self.anchor, self.still = cells, anchor, still
        self._labels: dict[str, list[list[str]]] = {}  # by language

    def draw(
        self, state: PageState[Any], classes: Mapping[int, str], solution: int = 0, settled: int = 0
    ) -> SafeString:
        """Returns the cells' markup. `classes` adds CSS classes by cell, and those just flipped get "flipped"."""
        run, puzzle = state.run, state.deal.puzzle
        lit = puzzle.lit(run.position)
        pressable = 0 if state.won else puzzle.pressable
        notes, labels, plain = _notes(state, classes, solution, settled), self.labels(), _Note()
        parts = []
        for number, cell in enumerate(self.cells):
            on, note = (lit >> number) & 1, notes.get(number, plain)
            pressed = " data-pressed" if (run.position >> number) & 1 else ""
            names = f' class="{" ".join(note.classes)}"' if note.classes else ""
            rest = (
                f'{names}{note.attributes} data-cell="{number}" data-on="{on}"{cell.attributes} '
                f'aria-label="{labels[number][on]}{note.spoken}">{cell.insides[on]}{cell.ring if note.ringed else ""}'
            )
            if (pressable >> number) & 1:
                href = _address(state, number).replace("&", "&amp;")
                parts.append(f'<a href="{href}"{pressed}{rest}</a>{cell.after}')
            else:
                parts.append(f'<{self.still} role="img"{pressed}{rest}</{self.still}>')
        # A link to #game leaves the next Tab on whatever follows the anchor.
        focused = next((cell for cell in (run.hint, state.marked, run.last) if cell != NO_CELL), 0)
        parts.insert(focused, self.anchor)
        return SafeString("".join(parts))

    def labels(self) -> list[list[str]]:
        """Escaped, and worded only once in each language."""
        language = get_language()
        if language not in self._labels:
            self._labels[language] = [[escape(str(label)) for label in cell.labels] for cell in self.cells]
        return self._labels[language]

    def describe(self, puzzle: Puzzle, name: Callable[[int], str]) -> SafeString:
        """JSON for the script: each cell's name, what it flips, and its label and its shapes' fills, dark and lit."""
        cells = [
            {
                "flips": list(gf2.bits(_reach(puzzle, number))),
                "name": name(number),
                "labels": [unescape(label) for label in labels],
                "fills": [_FILL.findall(inside) for inside in cell.insides],
            }
            for number, (cell, labels) in enumerate(zip(self.cells, self.labels(), strict=True))
        ]
        return SafeString(escape(json.dumps(cells, ensure_ascii=False, separators=(",", ":")), quote=False))


def _address(state: PageState[Any], cell: int) -> str:
    run = state.run
    if not run.marking:
        return state.address(run.position ^ (1 << cell))
    letter = UNMARK if (run.marks >> cell) & 1 else MARK
    # A pressed cell is decided already, so marking it does nothing.
    return state.address(run.position, "" if (run.position >> cell) & 1 else f"{letter}{cell}")


def _notes(state: PageState[Any], classes: Mapping[int, str], solution: int, settled: int) -> dict[int, _Note]:
    run, hint = state.run, state.hint
    notes: dict[int, _Note] = defaultdict(_Note)

    def flag(cells: int, attribute: str, spoken: str = "") -> None:
        words = f" {escape(_(spoken))}" if cells and spoken else ""
        for cell in gf2.bits(cells):
            notes[cell].attributes += f" {attribute}"
            notes[cell].spoken += words

    for cell, names in classes.items():
        notes[cell].classes += names.split()
    changed = run.last if state.moved else state.undone
    if changed != NO_CELL:
        for cell in gf2.bits(_reach(state.deal.puzzle, changed)):
            notes[cell].classes.append("flipped")
    if run.last != NO_CELL:
        notes[run.last].classes.append("last")
        flag(1 << run.last, 'aria-describedby="said"')
    if not state.won:
        flag(run.left_alone, "data-marked", gettext_noop("Marked to leave alone."))
        flag(settled, "data-settled", gettext_noop("Settled."))
    flag(solution, "data-solution", gettext_noop("In the solution."))
    if hint:
        flag(hint.because, "data-because", gettext_noop("Ringed by the hint."))
        if hint.leave:
            flag(1 << hint.cell, "data-hint-leave", gettext_noop("Hint: leave this."))
        else:
            flag(1 << hint.cell, "data-hint", gettext_noop("Hint: press this."))
        for cell in gf2.bits(hint.because):
            notes[cell].ringed = True
    return notes


def _reach(puzzle: Puzzle, cell: int) -> int:
    return puzzle.lit(1 << cell) ^ puzzle.lit(0)


@dataclass(frozen=True)
class Drawing:
    """A board on its scenery, for a game that is played in SVG."""

    backdrop: SafeString
    view: str
    board: Board

    @classmethod
    def of(cls, stage: Stage, cells: Sequence[Cell]) -> "Drawing":
        backdrop = SafeString(f'<g aria-hidden="true">{svg.layers(stage)}</g>')
        return cls(backdrop, svg.view_box(stage.focus), Board(cells, svg.frame(stage.focus, 'id="game"')))


def cross(x: float, y: float, radius: float) -> str:
    """Returns the SVG for a cell's "leave alone" mark, which the stylesheet shows while the cell is marked."""
    arm = round(radius * 0.45, 1)
    lines = f"M{x - arm:.1f} {y - arm:.1f}l{2 * arm} {2 * arm}m0-{2 * arm}l-{2 * arm} {2 * arm}"
    return f'<g class="cross"><circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}"/><path d="{lines}"/></g>'


def ring(box: Box) -> str:
    centre = f'cx="{(box.left + box.right) / 2:g}" cy="{(box.top + box.bottom) / 2:g}"'
    return f'<ellipse class="ring" {centre} rx="{box.width * 0.52:.0f}" ry="{box.height * 0.52:.0f}"/>'


def still(stage: Stage, lit: int = 0, marks: str = "") -> SafeString:
    """Returns a stage as a picture that cannot be played. `marks` is SVG to draw over it."""
    return SafeString(
        f'<svg class="scene" viewBox="{svg.view_box(stage.focus)}" preserveAspectRatio="xMidYMax meet" '
        f'aria-hidden="true">{svg.paths(stage.shapes(lit))}{marks}</svg>'
    )
