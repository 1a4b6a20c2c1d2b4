"""The Game subclass for Square Lanterns."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from math import prod
from typing import Any

from django.http import Http404
from django.urls import reverse, reverse_lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from core import clock
from core.accounts.visitor import SiteRequest
from core.daily import days
from core.daily.game import DailyGame
from core.hints import Hint
from core.picture import Stage
from core.play.board import Board, Drawing
from core.play.game import Deal, PageState, number_in
from core.play.run import Run
from core.text import join_with_and
from core.translation import thousands
from lanterns.board import (
    COLUMNS,
    FIREWORKS,
    FLAMES,
    LAYOUTS,
    NUMBERS,
    chosen_layout,
    column_board,
    drawing,
    render_sums,
)
from lanterns.models import LanternResult
from lanterns.rules import LEVEL_BY_WEEKDAY, LEVELS, Row, choose_lantern, deal_row, split, with_reason
from lanterns.scene import covered_stage, row_stage

_ROW = re.compile(r"row-([0-9])-(.*)")


@dataclass(frozen=True, eq=False, kw_only=True)
class RowDeal(Deal[Row]):
    level: int
    layout: str = FLAMES

    @cached_property
    def drawing(self) -> Drawing:
        return drawing(self.puzzle, self.level, with_flames=self.layout != NUMBERS)

    @cached_property
    def board(self) -> Board:
        return column_board(self.puzzle, self.level) if self.layout == COLUMNS else self.drawing.board


class Lanterns(DailyGame[RowDeal]):
    slug = "lanterns"
    title = gettext_lazy("Square Lanterns")
    noun = gettext_lazy("Daily lanterns")
    namespace = "lanterns"
    prefix = "/lanterns"
    home = reverse_lazy("lanterns:index")
    archive = reverse_lazy("lanterns:archive")
    template = "lanterns/play.html"
    results = LanternResult
    offers_solution = True
    holes = ("cells", "count", "caption", "announcement", "sums")

    def deal(self, name: str, request: SiteRequest) -> RowDeal:
        layout = chosen_layout(request)
        if name.startswith("daily-"):
            return self.daily(days.day_in(name.removeprefix("daily-")), layout)
        parts = _ROW.fullmatch(name)
        if parts is None or int(parts[1]) >= len(LEVELS):
            reason = _("A row is named like row-2-0: a level from 0 to %(last)s, and a number.")
            raise Http404(reason % {"last": len(LEVELS) - 1})
        return _row_deal(int(parts[1]), number_in(parts[2]), layout)

    def daily(self, day: date, layout: str = FLAMES) -> RowDeal:
        return _daily_deal(day, clock.today(), layout)

    def context(self, state: PageState[RowDeal]) -> dict[str, Any]:
        deal, run = state.deal, state.run
        row, position = deal.puzzle, run.position
        unpaired = [] if deal.layout == NUMBERS else row.unpaired(position)
        solution = row.goal(position) if run.solution and not state.won else 0
        announcement = _("Unpaired flames: %(primes)s.") % {"primes": join_with_and(unpaired)} if unpaired else ""
        if state.moved:
            words = _("Lit %(number)s.") if (position >> run.last) & 1 else _("Put out %(number)s.")
            announcement = f"{words % {'number': row.numbers[run.last]}} {announcement}"
        if solution:
            announcement += " " + _("The square set is %(numbers)s.") % {"numbers": join_with_and(row.chosen(solution))}
        return {
            "cells": self.board(deal).draw(state, {}, solution),
            "count": f"{position.bit_count()}/{len(row.numbers)}",
            "caption": self.caption(deal, position),
            "announcement": announcement,
            "sums": render_sums(row, position, deal.level, deal.layout),
            "layouts": tuple(LAYOUTS.items()),
            "celebration": FIREWORKS if state.won else "",
        }

    def takes_marks(self, deal: RowDeal) -> bool:
        return True

    def hint(self, deal: RowDeal, position: int) -> int:
        return choose_lantern(deal.puzzle, position)

    def explain_hint(self, deal: RowDeal, run: Run) -> Hint:
        words = self.hint_words(deal, run.position, run.hint)
        if (run.left_alone >> run.hint) & 1:
            words = _("Hint: light %(number)s, despite your mark.") % {"number": deal.puzzle.numbers[run.hint]}
        return with_reason(deal.puzzle, run.position, run.hint, words)

    def hint_words(self, deal: RowDeal, position: int, cell: int) -> str:
        words = _("Hint: put out %(number)s.") if (position >> cell) & 1 else _("Hint: light %(number)s.")
        return words % {"number": deal.puzzle.numbers[cell]}

    def board(self, deal: RowDeal) -> Board:
        return deal.board

    def par_set(self, deal: RowDeal, position: int) -> int:
        return deal.puzzle.goal(position)

    def numeral(self, deal: RowDeal, cell: int) -> str:
        return str(deal.puzzle.numbers[cell])

    def stage(self, deal: RowDeal) -> Stage:
        return row_stage(deal.puzzle, deal.level, numerals=True)

    def covered(self, deal: RowDeal) -> Stage:
        return covered_stage(deal.level)

    def cell_name(self, deal: RowDeal, cell: int) -> str:
        return _("lantern %(number)s") % {"number": deal.puzzle.numbers[cell]}

    def caption(self, deal: RowDeal, position: int) -> str:
        if not position:
            return _("No lanterns lit")
        product = prod(deal.puzzle.chosen(position))
        root, remainder = split(product)
        words = _("Product %(product)s") % {"product": thousands(product)}
        return words if remainder else f"{words} = {thousands(root)}²"


LANTERNS = Lanterns()


@lru_cache(maxsize=48)
def _row_deal(level: int, serial: int, layout: str) -> RowDeal:
    def path_of(number: int) -> str:
        return reverse("lanterns:puzzle", args=[f"row-{level}-{number}"])

    name = f"row-{level}-{serial}"
    return RowDeal(
        puzzle=deal_row(name, LEVELS[level]),
        name=name,
        path=path_of(serial),
        title=gettext_lazy(LEVELS[level].name),
        subtitle=format_lazy(pgettext_lazy("of lanterns", "Row {number}"), number=serial + 1),
        series=f"level-{level}",
        previous=path_of(serial - 1) if serial else "",
        next=path_of((serial + 1) % 10**18),  # a name's number has at most 18 digits
        level=level,
        layout=layout,
    )


@lru_cache(maxsize=32)
def _daily_deal(day: date, today: date, layout: str) -> RowDeal:
    """`today` is in the key because a deal's links depend on it."""
    level, fields = LEVEL_BY_WEEKDAY[day.weekday()], LANTERNS.daily_fields(day)
    row = deal_row(fields["name"], LEVELS[level])
    return RowDeal(puzzle=row, title=LANTERNS.noun, level=level, layout=layout, **fields)
