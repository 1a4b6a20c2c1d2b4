"""What the games that are played on a tower share."""

from datetime import date
from typing import Any, TypeVar

from core import clock
from core.accounts.visitor import SiteRequest
from core.daily import days
from core.daily.game import DailyGame
from core.hints import Hint
from core.picture import Stage
from core.play.board import Board
from core.play.game import Game, Turn
from core.play.run import Run
from core.text import counted
from towers.deal import TowerDeal
from towers.rules.reasoning import settled
from towers.rules.tower import reasoned_hint, with_reason

PLAYTEST_DAYS = 366
T = TypeVar("T", bound=TowerDeal)


def day_to_deal(text: str, request: SiteRequest) -> date:
    """Staff may playtest a day that is still to come."""
    playtest = text > str(clock.today()) and request.visitor.is_staff
    return days.day_in(text, ahead=PLAYTEST_DAYS if playtest else 0)


class TowerGame(Game[T]):
    holes: tuple[str, ...] = ("cells", "count", "caption", "said")

    def context(self, turn: Turn[T]) -> dict[str, Any]:
        deal, run = turn.deal, turn.run
        plan, lit = deal.puzzle.plan, deal.puzzle.lit(run.at)
        changed = plan.reach[run.last] if turn.moved else 0
        said = ""
        if changed:
            turned_on, turned_off = counted((changed & lit).bit_count(), "window"), (changed & ~lit).bit_count()
            said = f"Pressed {plan.window_name(run.last)}: {turned_on} lit, {turned_off} went dark."
        settled_windows = settled(plan, run.at | run.marks) if deal.takes_marks else 0
        return {
            "cells": self.board(deal).draw(turn, {}, settled=settled_windows),
            "count": f"{lit.bit_count()}/{plan.windows}",
            "caption": self.caption(deal, run.at),
            "said": said,
        }

    def give_hint(self, deal: T, run: Run) -> Run:
        """A hint here always names a press. Where it is reasoned, it first marks the switches to leave on the way."""
        if not deal.takes_marks:
            return super().give_hint(deal, run)
        while (hint := reasoned_hint(deal.puzzle, run.at, run.marks)).leave:
            run = run._replace(marks=run.marks | (1 << hint.cell))
        return run._replace(hint=hint.cell)

    def explain_hint(self, deal: T, run: Run) -> Hint:
        # A token from before this tower took marks may name another cell.
        if deal.takes_marks and (hint := reasoned_hint(deal.puzzle, run.at, run.marks)).cell == run.hint:
            return hint
        return with_reason(deal.puzzle, run.at, run.hint, self.hint_words(deal, run.at, run.hint))

    def takes_marks(self, deal: T) -> bool:
        return deal.takes_marks

    def board(self, deal: T) -> Board:
        return deal.drawing.board

    def par_set(self, deal: T, at: int) -> int:
        return deal.puzzle.shortest.nearest(at)

    def stage(self, deal: T) -> Stage:
        return deal.stage

    def cell_name(self, deal: T, cell: int) -> str:
        return deal.puzzle.plan.window_name(cell)

    def caption(self, deal: T, at: int) -> str:
        return f"{deal.puzzle.lit(at).bit_count()} of {deal.puzzle.plan.windows} windows lit"


class DailyTowerGame(TowerGame[TowerDeal], DailyGame[TowerDeal]):
    """A game of towers that also has a daily race."""
