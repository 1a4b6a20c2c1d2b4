"""What a member still has to do: on the home page, on the league's, and under a puzzle."""

from datetime import timedelta

from assignments.models import Assignment
from assignments.progress import Progress, own_progress
from core import clock
from core.accounts.models import User
from core.play.context import NextStep
from leagues.models import League

OVERDUE_SHOWN = timedelta(days=14)


def due_assignments(user: User | None, league: League | None = None) -> list[Progress]:
    """Those that are unfinished and not long overdue, the earliest due first."""
    if user is None:
        return []
    assignments = Assignment.objects.set_for(user).filter(due__gte=clock.today() - OVERDUE_SHOWN)
    if league:
        assignments = assignments.filter(league=league)
    return [each for each in own_progress(user, list(assignments)) if each.next]


def next_step(user: User, game: str, puzzle: str) -> NextStep | None:
    """The next unfinished puzzle of an assignment that holds this one, or that assignment's page."""
    holding = [
        each
        for each in Assignment.objects.set_for(user).filter(game=game)
        if any(each.name_for(name, user.pk) == puzzle for name in each.puzzles)
    ]
    progresses = own_progress(user, holding)
    for progress in progresses:
        if progress.next:
            words = f"{progress.assignment}: {progress.finished} of {len(progress.outcomes)} done"
            url, following = progress.assignment.get_absolute_url(), _after(progress, puzzle)
            return NextStep(following, "Next", words, url) if following else NextStep(url, "More", words, url)
    for progress in progresses:
        if progress.assignment.due >= clock.today() - OVERDUE_SHOWN:
            url = progress.assignment.get_absolute_url()
            return NextStep(url, "All done", f"{progress.assignment}: you have finished it", url, all_done=True)
    return None


def _after(progress: Progress, puzzle: str) -> str:
    """Those that were skipped come round again at the end. Empty if no other is left."""
    names = [outcome.name for outcome in progress.outcomes]
    place = names.index(puzzle) if puzzle in names else 0
    in_turn = progress.outcomes[place:] + progress.outcomes[:place]
    return next((each.path for each in in_turn if not each.stars and each.name != puzzle), "")
