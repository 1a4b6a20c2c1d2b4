"""The examples on How it works that come straight from play: a hint, an address and an album."""

from functools import cache
from typing import Any

from albums.games import game_album
from core import gf2
from towers.diagram import diagram
from towers.grid.game import GRID, grid_deal
from towers.rules.generators import Kind, grow_logic
from towers.rules.tower import reasoned_hint

SMALL_GRID, CELLS = (3, "easy", 1), (0, 1, 4)


@cache
def steps_by_hand() -> dict[int, dict[str, str]]:
    """By depth, the first such step in a tower that no address deals. Closed switches are drawn as jammed."""
    tower = grow_logic(Kind("plus", 3, (4, 4), (4, 4)), "by hand")
    examples: dict[int, dict[str, str]] = {}
    at = marks = 0
    while not tower.is_won(at):
        hint = reasoned_hint(tower, at, marks)
        plan = tower.plan.pressed(at).with_jammed(tower.plan.jammed | at | marks)
        picture = diagram(plan, "A tower, part solved", ringed=hint.because, boxed=1 << hint.cell)
        examples.setdefault(hint.because.bit_count(), {"picture": picture, "words": hint.words})
        if hint.leave:
            marks |= 1 << hint.cell
        else:
            at |= 1 << hint.cell
    return examples


@cache
def position_as_address() -> dict[str, Any]:
    deal, at = grid_deal(*SMALL_GRID), gf2.mask(CELLS)
    return {
        "picture": diagram(deal.puzzle.plan.pressed(at), "A grid after three presses", at),
        "cells": CELLS,
        "binary": f"{at:09b}",
        "hex": f"{at:x}",
        "url": GRID.reverse("position", deal, position=at),
    }


@cache
def move_as_commands() -> dict[str, str]:
    deal, at = grid_deal(*SMALL_GRID), 1 << CELLS[0]
    _, move = game_album(GRID, deal, at).source().split("\n\n")
    return {"commands": move.strip(), "url": GRID.reverse("album", deal, position=at)}
