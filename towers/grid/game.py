import re
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache
from typing import Any
from uuid import UUID

from django.db.models import Exists, Min, OuterRef, Q, QuerySet
from django.http import Http404

from core.accounts.visitor import SiteRequest
from core.picture import Stage
from core.play.board import Board, Cell
from core.play.game import Deal, Game, Turn, number_in
from core.play.models import Result
from core.play.run import NO_CELL
from core.text import counted, duration
from towers.models import GridResult
from towers.puzzle.grid import DIFFICULTIES, SIZES, Grid, deal_grid
from towers.scene.lamps import grid_stage

_NAME = re.compile(rf"([{SIZES[0]}-{SIZES[-1]}])-({'|'.join(DIFFICULTIES)})-(.*)")


@dataclass(frozen=True, eq=False, kw_only=True)
class GridDeal(Deal[Grid]):
    size: int


class LightGrid(Game[GridDeal]):
    slug, title, prefix, home = "grid", "Light Grid", "/grid", "/grid"
    template = "grid/play.html"
    results = GridResult
    offers_solution = True

    def deal(self, name: str, request: SiteRequest) -> GridDeal:
        parts = _NAME.fullmatch(name)
        if parts is None:
            raise Http404(
                f"A grid is named like 5-normal-123: a size from {SIZES[0]} to {SIZES[-1]}, a difficulty and a number."
            )
        return _dealt(int(parts[1]), parts[2], number_in(parts[3]))

    def context(self, turn: Turn[GridDeal]) -> dict[str, Any]:
        deal, run = turn.deal, turn.run
        solution = deal.puzzle.remaining(run.at) if run.solution else 0
        lit, said = deal.puzzle.lit(run.at).bit_count(), ""
        if run.hint != NO_CELL:
            said = f"Hint: press {self.cell_name(deal, run.hint)}."
        elif turn.moved:
            said = f"Pressed {self.cell_name(deal, run.last)}. {self.caption(deal, run.at)}."
        if solution:
            said += f" The solution marks {counted(solution.bit_count(), 'lamp')}."
        return {
            "cells": _board(deal.size).draw(turn, {}, solution),
            "count": str(lit),
            "caption": self.caption(deal, run.at),
            "said": said,
            "seconds": str(run.seconds),
            "best": str(run.best or "–"),
            "helped": run.helped,
            "whole": run.whole,
            "time": duration(run.seconds),
        }

    def best(self, deal: GridDeal, player: UUID, result: Result | None) -> int:
        return bests(player).get(deal.series, 0)

    def stage(self, deal: GridDeal) -> Stage:
        return grid_stage(deal.size)

    def cell_name(self, deal: GridDeal, cell: int) -> str:
        return _lamp_name(deal.size, cell)

    def caption(self, deal: GridDeal, at: int) -> str:
        return f"{counted(deal.puzzle.lit(at).bit_count(), 'lamp')} left on"


GRID = LightGrid()


def bests(player: UUID) -> dict[str, int]:
    """By size and difficulty, as in "5-hard"."""
    won = GridResult.objects.filter(player=player, best__isnull=False)
    return dict(won.values_list("series").annotate(Min("best")))


def spare_bests(expired: QuerySet[GridResult], cutoff: datetime) -> QuerySet[GridResult]:
    """Of several results that hold the same best, the earliest is kept."""
    ahead = Q(best__lt=OuterRef("best")) | Q(best=OuterRef("best"), pk__lt=OuterRef("pk"))
    better = GridResult.objects.filter(ahead, player=OuterRef("player"), series=OuterRef("series"))
    return expired.filter(Q(best=None) | Exists(better) | ~Q(player__seen__gt=cutoff))


@lru_cache(maxsize=256)
def _dealt(size: int, difficulty: str, seed: int) -> GridDeal:
    series = f"{size}-{difficulty}"
    return GridDeal(
        puzzle=deal_grid(size, difficulty, seed),
        name=f"{series}-{seed}",
        path=f"/grid/{series}-{seed}",
        title=GRID.title,
        subtitle=f"{size}×{size}, {difficulty}",
        series=series,
        next=f"/grid/new?kind={series}",
        size=size,
    )


@cache
def _board(size: int) -> Board:
    def lamp(cell: int) -> Cell:
        name = _lamp_name(size, cell).capitalize()
        return Cell(
            (f"{name}, off.", f"{name}, on."), ("<i></i>", "<i></i>"), f' data-wave="{sum(divmod(cell, size))}"'
        )

    return Board([lamp(cell) for cell in range(size * size)], '<span id="game"></span>', still="span")


def _lamp_name(size: int, cell: int) -> str:
    return f"row {cell // size + 1}, column {cell % size + 1}"
