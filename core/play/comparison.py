"""After a finish over par: the player's set of presses beside the nearest par set."""

from dataclasses import dataclass
from typing import Any

from core import gf2
from core.picture import Box, svg
from core.play.game import Deal, Game
from core.play.run import Puzzle, Run
from core.text import join_with_and

_GAP = 0.06  # around a square, as a share of its width


@dataclass(frozen=True)
class Square:
    box: Box
    kind: str  # "left", "jammed", "chosen", or "differs" for one that is in this set and not in the other


@dataclass(frozen=True)
class SetPicture:
    size: int
    names: str
    numerals: list[str]
    view: str
    squares: list[Square]


@dataclass(frozen=True)
class Comparison:
    cancelled: int  # presses of a cell that was pressed again, and those second presses
    extra: int  # how many more cells the player's set has than a par set
    yours: SetPicture
    par: SetPicture | None  # None while seeing it would be help that was not counted


def compare_with_par(game: Game[Any], deal: Deal[Puzzle], run: Run) -> Comparison | None:
    if run.presses <= deal.puzzle.par:
        return None
    par_set, race = game.par_set(deal, run.position), game.race(deal)
    is_help = game.par_set_is_help(deal, run) or (race is not None and race.is_open and deal.recorded)
    is_shown = run.solution or not is_help
    return Comparison(
        cancelled=run.presses - run.position.bit_count(),
        extra=run.position.bit_count() - deal.puzzle.par,
        yours=_picture(game, deal, run.position, other=par_set if is_shown else run.position),
        par=_picture(game, deal, par_set, other=run.position) if is_shown else None,
    )


def _picture(game: Game[Any], deal: Deal[Puzzle], cells: int, other: int) -> SetPicture:
    boxes = [light.box for light in game.stage(deal).lights]
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    chosen = list(gf2.bits(cells))
    kinds = dict.fromkeys(gf2.bits(deal.puzzle.pressable), "left")
    kinds |= {cell: "chosen" if (other >> cell) & 1 else "differs" for cell in chosen}
    return SetPicture(
        size=len(chosen),
        names=join_with_and([game.cell_name(deal, cell) for cell in chosen]),
        numerals=[numeral for cell in chosen if (numeral := game.numeral(deal, cell))],
        view=svg.view_box(Box(min(lefts), min(tops), max(rights), max(bottoms))),
        squares=[Square(_inset(box), kinds.get(cell, "jammed")) for cell, box in enumerate(boxes)],
    )


def _inset(box: Box) -> Box:
    gap = box.width * _GAP
    return Box(box.left + gap, box.top + gap, box.right - gap, box.bottom - gap)
