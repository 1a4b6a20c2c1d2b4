"""An assignment away from the site: its table as CSV, and its puzzles for paper."""

import csv
import io
import re
from dataclasses import dataclass

from django.http import Http404

from assignments.models import Assignment
from assignments.progress import Outcome, SetPuzzle, class_progress, puzzles_of
from assignments.sources import NOUNS
from core.accounts.visitor import SiteRequest
from core.guards.exceptions import RefusedError
from core.play.game import GAMES
from lanterns.game import LANTERNS, RowDeal
from towers.diagram import diagram
from towers.grid import GRID
from towers.rules.plan import CUSTOM
from towers.rules.tower import Tower

PUZZLES_A_PAGE = 60  # growing a logic tower can take a third of a second
_COLUMNS = ("status", "stars", "presses", "par", "help", "first finished (UTC)")
# Where a cell could begin, with a sign that starts a formula. In many countries a spreadsheet splits at semicolons.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])")


def as_csv(assignment: Assignment) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    puzzles = puzzles_of([assignment])[assignment]
    head = ["Name", "Label", "Finished", "On time", "Stars"]
    head += [f"{each.number}. {each.title}: {column}" for each in puzzles for column in _COLUMNS]
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(map(_as_text, head))
    for row in class_progress(assignment):
        totals = [_as_text(row.user.username), _as_text(row.label), row.finished, row.on_time, row.stars]
        writer.writerow(totals + [cell for outcome in row.outcomes for cell in _csv_cells(outcome)])
    return file.getvalue().encode("utf-8-sig")


def _csv_cells(outcome: Outcome) -> list[object]:
    helped = "yes" if outcome.helped else "no"
    if outcome.first_finished is None:
        return ["from a link" if outcome.from_link else "not finished", 0, None, outcome.par, helped, None]
    status = "late" if outcome.late else "on time"
    return [status, outcome.stars, outcome.presses, outcome.par, helped, f"{outcome.first_finished:%Y-%m-%d %H:%M}"]


def _as_text(typed: str) -> str:
    """An apostrophe in front keeps a spreadsheet from running it."""
    return _FORMULA.sub(r"\1'", typed)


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
        title = puzzle.title if assignment.game in NOUNS else f"{puzzle.number}. {puzzle.title}"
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
        others = " It is not the only solution." if tower.solutions > 1 else ""
        return PrintedPuzzle(title, f"Press the dots, in any order.{others}", tower.par, picture)
    if is_grid:
        rule = "Put out every lamp. A press flips a lamp and the four beside it."
    elif plan.wiring == CUSTOM:
        rule = "Each of its windows is wired in its own way, so it has to be played on the screen."
    else:
        goal = "Light every window." if plan.goal == "lit" else "Put out every window."
        rule = f"{goal} {plan.rule}"
    return PrintedPuzzle(title, rule, tower.par, diagram(plan, title))


def _printed_row(title: str, deal: RowDeal, with_answer: bool) -> PrintedPuzzle:
    row = deal.puzzle
    answer = row.goal(0) if with_answer else 0
    lanterns = tuple((number, bool((answer >> cell) & 1)) for cell, number in enumerate(row.numbers))
    rule = f"{LANTERNS.caption(deal, answer)}." if with_answer else "Ring some numbers whose product is a square."
    return PrintedPuzzle(title, rule, row.par, lanterns=lanterns)
