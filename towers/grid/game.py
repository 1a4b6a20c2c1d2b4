"""The Game subclass for Light Grid."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.urls import reverse, reverse_lazy

from core.accounts.visitor import SiteRequest
from core.hints import Hint
from core.picture import Stage
from core.play.board import Board
from core.play.game import Deal, Game, Turn, number_in
from core.play.models import Result
from core.play.run import Run
from core.text import counted, duration
from towers.grid.bests import best_presses
from towers.grid.board import grid_board, lamp_name
from towers.grid.models import GridResult
from towers.grid.puzzle import DIFFICULTIES, SIZES, Grid, deal_grid
from towers.grid.scene import grid_stage
from towers.rules.tower import with_reason

_NAME = re.compile(rf"([{SIZES[0]}-{SIZES[-1]}])-({'|'.join(DIFFICULTIES)})-(.*)")


@dataclass(frozen=True, eq=False, kw_only=True)
class GridDeal(Deal[Grid]):
    size: int


class LightGrid(Game[GridDeal]):
    slug = "grid"
    title = "Light Grid"
    namespace = "grid"
    prefix = "/grid"
    home = reverse_lazy("grid:index")
    template = "grid/play.html"
    results = GridResult
    offers_solution = True
    shows_bests = True
    results_kept_longer = ", except the bests of a guest who still plays"
    holes = ("cells", "count", "caption", "said", "seconds", "time", "best")

    def deal(self, name: str, request: SiteRequest) -> GridDeal:
        parts = _NAME.fullmatch(name)
        if parts is None:
            raise Http404(
                f"A grid is named like 5-normal-123: a size from {SIZES[0]} to {SIZES[-1]}, a difficulty and a number."
            )
        return grid_deal(int(parts[1]), parts[2], number_in(parts[3]))

    def context(self, turn: Turn[GridDeal]) -> dict[str, Any]:
        deal, run = turn.deal, turn.run
        solution = deal.puzzle.remaining(run.at) if run.solution else 0
        lit, said = deal.puzzle.lit(run.at).bit_count(), ""
        if turn.moved:
            said = f"Pressed {self.cell_name(deal, run.last)}. {self.caption(deal, run.at)}."
        if solution:
            said += f" The solution marks {counted(solution.bit_count(), 'lamp')}."
        return {
            "cells": self.board(deal).draw(turn, {}, solution),
            "count": lit,
            "caption": self.caption(deal, run.at),
            "said": said,
            "seconds": run.seconds,
            "best": run.best or "–",
            "helped": run.helped,
            "whole": run.whole,
            "time": duration(run.seconds),
        }

    def explain_hint(self, deal: GridDeal, run: Run) -> Hint:
        return with_reason(deal.puzzle, run.at, run.hint, self.hint_words(deal, run.at, run.hint))

    def board(self, deal: GridDeal) -> Board:
        return grid_board(deal.size)

    def par_set(self, deal: GridDeal, at: int) -> int:
        return deal.puzzle.shortest.nearest(at)

    def par_set_is_help(self, deal: GridDeal, run: Run) -> bool:
        return not run.helped

    def expired_results(self, cutoff: datetime) -> QuerySet[GridResult]:
        """A guest who still plays keeps their bests. Of several results with the same best, the earliest is kept."""
        ahead = Q(best__lt=OuterRef("best")) | Q(best=OuterRef("best"), pk__lt=OuterRef("pk"))
        better = GridResult.objects.filter(ahead, player=OuterRef("player"), series=OuterRef("series"))
        return super().expired_results(cutoff).filter(Q(best=None) | Exists(better) | ~Q(player__seen__gt=cutoff))

    def best(self, deal: GridDeal, player: UUID, result: Result | None) -> int:
        return best_presses(player).get(deal.series, 0)

    def stage(self, deal: GridDeal) -> Stage:
        return grid_stage(deal.size)

    def cell_name(self, deal: GridDeal, cell: int) -> str:
        return lamp_name(deal.size, cell)

    def caption(self, deal: GridDeal, at: int) -> str:
        return f"{counted(deal.puzzle.lit(at).bit_count(), 'lamp')} left on"


GRID = LightGrid()


@lru_cache(maxsize=256)
def grid_deal(size: int, difficulty: str, seed: int) -> GridDeal:
    series = f"{size}-{difficulty}"
    name = f"{series}-{seed}"
    return GridDeal(
        puzzle=deal_grid(size, difficulty, seed),
        name=name,
        path=reverse("grid:puzzle", args=[name]),
        title=GRID.title,
        subtitle=f"{size}×{size}, {difficulty}",
        series=series,
        next=reverse("grid:new", query={"kind": series}),
        size=size,
    )
