"""An assignment's puzzles on paper."""

import re
from dataclasses import dataclass

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.utils.translation import get_language, gettext_lazy, override
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from assignments.models import MAX_GENERATED, Assignment
from assignments.progress import SetPuzzle, class_progress, pupils_of, puzzles_of
from assignments.titles import NUMBERED
from assignments.views.progress import assignment_or_404
from core.accounts.visitor import AccountRequest, SiteRequest
from core.guards.exceptions import RefusedError
from core.guards.models import RateLimit
from core.guards.origin import client_network
from core.play.game import GAMES
from lanterns.game import LANTERNS, RowDeal
from leagues.models import League
from leagues.views.access import check_teacher, league_view, render_league
from towers.diagram import diagram
from towers.grid import GRID
from towers.logic.game import LOGIC
from towers.packs.game import PACK_TOWERS
from towers.rules.plan import CUSTOM
from towers.rules.tower import Tower

LARGE_WORKSHEETS = RateLimit(
    "large-worksheets", gettext_lazy("There have been too many large worksheets from your network this hour."), 120
)
PUZZLES_A_PAGE = 60  # growing a logic tower can take a third of a second


@dataclass(frozen=True)
class PrintedPuzzle:
    title: str
    rule: str
    par: int | None = None
    picture: str = ""
    lanterns: tuple[tuple[int, bool], ...] = ()  # each number, and whether the answer has it


@require_safe
@league_view()
def worksheet(request: AccountRequest, league: League, number: int, with_answers: bool = False) -> HttpResponse:
    """Where the puzzles differ, a teacher gets a sheet for each member. Anybody else gets one.

    A sheet's number is its member's id. `?sheets=` asks for some by number, whoever has joined or left since.
    """
    if with_answers:
        check_teacher(request, league)
    # A pupil has the class's language already, or has chosen another.
    language = get_language() if with_answers or request.user.is_pupil else league.handout_language
    assignment, teaches = assignment_or_404(league, number), league.is_taught_by(request.user)
    with override(language):
        puzzles = puzzles_of([assignment])[assignment]
    if teaches and assignment.per_member:
        members = {each.user_id: each for each in pupils_of(league)}
        asked = [int(each) for each in re.findall(r"\b[0-9]{1,9}\b", request.GET.get("sheets", ""))]
    else:
        members, asked = {each.user_id: each for each in league.memberships.filter(user=request.user)}, []
    paginator = Paginator(asked or list(members), max(1, PUZZLES_A_PAGE // len(assignment.puzzles)))
    page = paginator.get_page(request.GET.get("page"))
    if assignment.game in (LOGIC.slug, PACK_TOWERS.slug) and len(page) * len(puzzles) > MAX_GENERATED:
        LARGE_WORKSHEETS.consume(client_network(request))
    progresses = class_progress(assignment, [members[each] for each in page if each in members])
    sheets = []
    with override(language):
        for user_id in page:
            member = members.get(user_id)  # they may have left
            printed = _printed_puzzles(request, assignment, puzzles, user_id, with_answers)
            sheets.append((user_id, member, progresses[member] if member else None, printed))
    context = {
        "assignment": assignment,
        "with_answers": with_answers,
        "page": page,
        "sheets": sheets,
        "sheet_language": language,
    }
    return render_league(request, "assignments/worksheet.html", league, context)


def _printed_puzzles(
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
