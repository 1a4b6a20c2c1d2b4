"""A board's markup, built once for a deal and joined for each move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString

from core import gf2
from core.picture import Stage, svg
from core.play.game import Turn
from core.play.run import NO_CELL


@dataclass(frozen=True, slots=True)
class Cell:
    """Each pair is (dark, lit). Nothing here is escaped, so no text of a user's may reach it."""

    labels: tuple[str, str]
    insides: tuple[str, str]
    attributes: str = ""
    after: str = ""


class Board:
    def __init__(self, cells: Sequence[Cell], anchor: str, still: str = "g") -> None:
        """`anchor` is the element with id="game". `still` is the tag of a cell that cannot be pressed."""
        self.cells, self.anchor, self.still = cells, anchor, still
        self._links = [
            tuple(f'#game"{self._rest(number, on)}</a>{cell.after}' for on in (0, 1))
            for number, cell in enumerate(cells)
        ]

    def draw(self, turn: Turn[Any], classes: Mapping[int, str], solution: int = 0) -> SafeString:
        """`classes` are for the few cells that the last move touched."""
        run, puzzle = turn.run, turn.deal.puzzle
        at, lit, pressable = run.at, puzzle.lit(run.at), 0 if turn.won else puzzle.pressable
        start, token = f'<a href="{turn.deal.path}/', f"?r={turn.token}"
        parts = [f"{start}{at ^ 1 << n:x}{token}{link[lit >> n & 1]}" for n, link in enumerate(self._links)]
        special = gf2.mask(classes) | solution | ~pressable & (1 << len(parts)) - 1
        for number in {*gf2.bits(special), run.hint, run.last} - {NO_CELL}:
            names = f"{classes.get(number, '')}{' last' * (number == run.last)}".strip()
            extra, said = f' class="{names}"' * bool(names), ""
            if solution >> number & 1:
                extra, said = extra + " data-solution", " In the solution."
            if number == run.hint:
                extra, said = extra + " data-hint", " Hint: press this."
            if number == run.last:
                extra += ' aria-describedby="said"'
            rest = extra + self._rest(number, lit >> number & 1, said)
            if pressable >> number & 1:
                parts[number] = f'{start}{at ^ 1 << number:x}{token}#game"{rest}</a>{self.cells[number].after}'
            else:
                parts[number] = f'<{self.still} role="img"{rest}</{self.still}>'
        # A link to #game leaves the next Tab on whatever follows the anchor.
        parts.insert(max(run.last if run.hint == NO_CELL else run.hint, 0), self.anchor)
        return SafeString("".join(parts))

    def _rest(self, number: int, on: int, said: str = "") -> str:
        cell = self.cells[number]
        label = cell.labels[on] + said
        return f' data-cell="{number}" data-on="{on}"{cell.attributes} aria-label="{label}">{cell.insides[on]}'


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


def still(stage: Stage, lit: int = 0, marks: str = "") -> SafeString:
    """A picture that nobody plays on. `marks` is drawn over it."""
    return SafeString(
        f'<svg class="scene" viewBox="{svg.view_box(stage.focus)}" preserveAspectRatio="xMidYMax meet" '
        f'aria-hidden="true">{svg.elements(stage.shapes(lit))}{marks}</svg>'
    )
