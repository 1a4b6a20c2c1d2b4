"""Light Grid: the classic square board, to be put out."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db.models import Exists, Min, OuterRef, Q, QuerySet
from django.http import Http404
from django.urls import reverse, reverse_lazy
from django.utils.functional import lazy
from django.utils.text import capfirst, format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from core.accounts.visitor import SiteRequest, Visitor
from core.hints import Hint
from core.picture import Box, Light, Oval, Pen, Rectangle, Stage, rgb
from core.play.board import Board, Cell
from core.play.game import Deal, Game, PageState, number_in
from core.play.models import Result
from core.play.run import Run
from core.text import duration
from towers.models import GridResult
from towers.rules.generators import DIFFICULTIES, SIZES, cleared, deal_grid
from towers.rules.hints import best_press, with_reason
from towers.rules.tower import Grid

_NAME = re.compile(rf"([{SIZES[0]}-{SIZES[-1]}])-({'|'.join(DIFFICULTIES)})-(.*)")
_SIDE, _MARGIN = 480, 30
_PANEL, _TILE, _AMBER = rgb(0x0B1026), rgb(0x161D3D), rgb(0xFFB62E)
# For the menu: each size's name, and an emblem with "o" for a lit lamp and a space between rows.
_CARDS = {
    3: (pgettext_lazy("size of grid", "Pocket"), ".o. ooo .o."),
    4: (pgettext_lazy("size of grid", "Small"), ".oo. o..o o..o .oo."),
    5: (pgettext_lazy("size of grid", "Classic"), ".o.o. ooooo ooooo .ooo. ..o.."),
    6: (pgettext_lazy("size of grid", "Large"), "..ooo. .oo... oo...o oo.... .oo... ..ooo."),
    7: (pgettext_lazy("size of grid", "Grand"), "...o... .o.o.o. ..ooo.. ooo.ooo ..ooo.. .o.o.o. ...o..."),
}
_DIFFICULTY_LABELS = {
    "easy": pgettext_lazy("grid", "easy"),
    "normal": pgettext_lazy("grid", "normal"),
    "hard": pgettext_lazy("grid", "hard"),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class GridDeal(Deal[Grid]):
    size: int


class LightGrid(Game[GridDeal]):
    slug = "grid"
    title = gettext_lazy("Light Grid")
    namespace = "grid"
    prefix = "/grid"
    home = reverse_lazy("grid:index")
    template = "grid/play.html"
    results = GridResult
    offers_solution = True
    shows_bests = True
    results_kept_longer = ", except the bests of a guest who still plays"
    holes = ("cells", "count", "caption", "announcement", "seconds", "time", "best")

    def deal(self, name: str, request: SiteRequest) -> GridDeal:
        parts = _NAME.fullmatch(name)
        if parts is None:
            reason = _(
                "A grid is named like 5-normal-123: a size from %(least)s to %(most)s, a difficulty and a number."
            )
            raise Http404(reason % {"least": SIZES[0], "most": SIZES[-1]})
        return grid_deal(int(parts[1]), parts[2], number_in(parts[3]))

    def context(self, state: PageState[GridDeal]) -> dict[str, Any]:
        deal, run = state.deal, state.run
        solution = deal.puzzle.remaining(run.position) if run.solution else 0
        lit, announcement = deal.puzzle.lit(run.position).bit_count(), ""
        caption = self.caption(deal, run.position)
        if state.moved:
            lamp = self.cell_name(deal, run.last)
            announcement = _("Pressed %(lamp)s. %(caption)s.") % {"lamp": lamp, "caption": caption}
        if marked := solution.bit_count():
            words = ngettext("The solution marks %(count)s lamp.", "The solution marks %(count)s lamps.", marked)
            announcement += " " + words % {"count": marked}
        needs_lesson = state.hint and state.hint.unexplained
        return {
            "cells": self.board(deal).draw(state, {}, solution),
            "count": lit,
            "caption": caption,
            "announcement": announcement,
            "seconds": run.seconds,
            "best": run.best or "–",
            "helped": run.helped,
            "from_start": run.from_start,
            "time": duration(run.seconds),
            "hint_lesson": reverse("pages:how_it_works", fragment="chasing") if needs_lesson else "",
        }

    def hint(self, deal: GridDeal, position: int) -> int:
        return best_press(deal.puzzle, position)

    def explain_hint(self, deal: GridDeal, run: Run) -> Hint:
        return with_reason(deal.puzzle, run.position, run.hint, self.hint_words(deal, run.position, run.hint))

    def board(self, deal: GridDeal) -> Board:
        return _board(deal.size)

    def par_set(self, deal: GridDeal, position: int) -> int:
        return deal.puzzle.shortest.nearest(position)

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
        return _lamp_name(deal.size, cell)

    def caption(self, deal: GridDeal, position: int) -> str:
        lit = deal.puzzle.lit(position).bit_count()
        return ngettext("%(count)s lamp left on", "%(count)s lamps left on", lit) % {"count": lit}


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
        subtitle=format_lazy("{0}×{0}, {1}", size, _DIFFICULTY_LABELS[difficulty]),
        series=series,
        next=reverse("grid:new", query={"kind": series}),
        size=size,
    )


@lru_cache(maxsize=len(SIZES))
def _board(size: int) -> Board:
    def label(cell: int, is_on: bool) -> str:
        words = _("%(lamp)s, on.") if is_on else _("%(lamp)s, off.")
        return words % {"lamp": capfirst(_lamp_name(size, cell))}

    lazy_label = lazy(label, str)

    def lamp(cell: int) -> Cell:
        labels = lazy_label(cell, False), lazy_label(cell, True)
        inside = '<i></i><b class="pip"></b>'
        return Cell(labels, (inside, inside), f' data-wave="{sum(divmod(cell, size))}"')

    return Board([lamp(cell) for cell in range(size * size)], '<span id="game"></span>', still="span")


def _lamp_name(size: int, cell: int) -> str:
    return _("row %(row)s, column %(column)s") % {"row": cell // size + 1, "column": cell % size + 1}


def grid_stage(size: int) -> Stage:
    """The grid in shapes, for albums and previews. Its own page is HTML and CSS."""
    pitch = (_SIDE - 2 * _MARGIN) / size
    corners = [(_MARGIN + pitch * column, _MARGIN + pitch * row) for row in range(size) for column in range(size)]
    lamps = tuple(_lamp(Box(x, y, x + pitch, y + pitch)) for x, y in corners)
    return Stage(_SIDE, _SIDE, Box(0, 0, _SIDE, _SIDE), {"panel": (Rectangle(0, 0, _SIDE, _SIDE, _PANEL),)}, lamps)


def _lamp(box: Box) -> Light:
    pen = Pen(box.left, box.top, box.width / 100)
    parts = (
        (pen.draw(Rectangle, 4, 4, 92, 92, _TILE), _TILE),
        (pen.draw(Oval, 50, 50, 41, 41, _TILE), rgb(0x7FA6D6)),
        (pen.draw(Oval, 50, 50, 31, 31, _TILE), _AMBER),
        (pen.draw(Rectangle, 39, 39, 22, 22, rgb(0x8F9BC7)), _AMBER),
        (pen.draw(Rectangle, 42, 42, 16, 16, _TILE), _AMBER),
    )
    return Light.of(box, parts)


def best_presses(player: UUID) -> dict[str, int]:
    """A player's fewest presses. The keys are a size and a difficulty, as in "5-hard"."""
    won = GridResult.objects.filter(player=player, best__isnull=False)
    return dict(won.values_list("series").annotate(Min("best")))


def best_table(visitor: Visitor) -> list[dict[str, Any]]:
    known = best_presses(visitor.player_id) if visitor.has_cookie else {}
    return [
        {
            "size": size,
            "name": name,
            "lamps": [mark == "o" for mark in emblem.replace(" ", "")],
            "one_in": 1 << cleared(size).system.nullity,
            "bests": [(level, label, known.get(f"{size}-{level}")) for level, label in _DIFFICULTY_LABELS.items()],
        }
        for size, (name, emblem) in _CARDS.items()
    ]
