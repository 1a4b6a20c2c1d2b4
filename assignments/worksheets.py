"""An assignment's puzzles for paper."""

from dataclasses import dataclass

from django.http import Http404
from django.utils.translation import gettext as _

from assignments.models import Assignment
from assignments.progress import SetPuzzle
from assignments.titles import NUMBERED
from core.accounts.visitor import SiteRequest
from core.guards.exceptions import RefusedError
from core.play.game import GAMES
from lanterns.game import LANTERNS, RowDeal
from towers.diagram import diagram
from towers.grid import GRID
from towers.rules.plan import CUSTOM
from towers.rules.tower import Tower

PUZZLES_A_PAGE = 60  # growing a logic tower can take a third of a second


@dataclass(frozen=True)
class PrintedPuzzle:
    title: str
    rule: str
    par: int | None = None
    picture: str = ""
    lanterns: tuple[tuple[int, bool], ...] = ()  # each number, and whether the answer has it


def printed_puzzles(
    request: SiteRequest, assignment: Assignment, puzzles: list[SetPuzzle], user_id: int, with_answers: bool
) -> list[PrintedPuzzle]:
    printed = []
    for puzzle in puzzles:
        title = puzzle.title if assignment.game in NUMBERED else f"{puzzle.number}. {puzzle.title}"
        try:
            deal = GAMES[assignment.game].deal(assignment.name_for(puzzle.name, user_id), request)
            if isinstance(deal, RowDeal):
                printed.append(_printed_row(title, deal, with_answers))
            else:
                printed.append(_printed_tower(title, deal.puzzle, with_answers, is_grid=assignment.game == GRID.slug))
        except (RefusedError, Http404) as error:
            printed.append(PrintedPuzzle(title, str(error)))
    return printed


def _printed_tower(title: str, tower: Tower, with_answer: bool, is_grid: bool) -> PrintedPuzzle:
    plan = tower.plan
    if with_answer:
        # Even for a campaign's tower that is today's curated daily: leaving it out would tell which one that is.
        picture = diagram(plan, title, tower.shortest.nearest())
        rule = _("Press the dots, in any order.")
        if tower.solutions > 1:
            rule += " " + _("It is not the only solution.")
        return PrintedPuzzle(title, rule, tower.par, picture)
    if is_grid:
        rule = _("Put out every lamp. A press flips a lamp and the four beside it.")
    elif plan.wiring == CUSTOM:
        rule = _("Each of its windows is wired in its own way, so it has to be played on the screen.")
    else:
        goal = _("Light every window.") if plan.goal == "lit" else _("Put out every window.")
        rule = f"{goal} {plan.rule}"
    return PrintedPuzzle(title, rule, tower.par, diagram(plan, title))


def _printed_row(title: str, deal: RowDeal, with_answer: bool) -> PrintedPuzzle:
    row = deal.puzzle
    answer = row.goal(0) if with_answer else 0
    lanterns = tuple((number, bool((answer >> cell) & 1)) for cell, number in enumerate(row.numbers))
    rule = f"{LANTERNS.caption(deal, answer)}." if with_answer else _("Ring some numbers whose product is a square.")
    return PrintedPuzzle(title, rule, row.par, lanterns=lanterns)
