"""A guest's results, merged into an account's on signing in."""

from core.accounts.models import Player
from core.play.game import GAMES
from core.play.models import Result, best_set_by, time_of_finish
from core.text import counted


def adopt_results(guest: Player, account: Player) -> list[str]:
    notices = []
    for game in GAMES.values():
        theirs = game.results.objects.filter(player=guest)
        shared = game.results.objects.filter(player=account, puzzle__in=theirs.values("puzzle"))
        lost_bests = 0
        # Locked, because the author of a pack may be deleting a tower and its results.
        others = {result.puzzle: result for result in theirs.select_for_update()}
        for own in list(shared.select_for_update()):
            other = others[own.puzzle]
            best = min(filter(None, (own.best, other.best)), default=None)
            _merge(own, other)
            other.delete()
            if own.best != best:
                lost_bests += 1
        theirs.update(player=account)
        if lost_bests and game.shows_bests:
            notices.append(
                f"{game.title}: a best no longer counts on {counted(lost_bests, 'board')}, because you had used help "
                "there before you set it. Help counts whether you were signed in or not."
            )
    return notices


def _merge(own: Result, other: Result) -> None:
    _count_help(own, taken_in=other)
    _count_help(other, taken_in=own)
    if not own.stars and not other.stars:
        own.hints += other.hints
    own.offer(other.stars, other.presses, other.hints, other.best, other.finished)
    own.open_hints += other.open_hints
    own.helped |= other.helped
    own.add_helps(other.helps)
    own.add_finishes(other.finishes)
    own.touched = max(own.touched, other.touched)
    own.save()


def _count_help(result: Result, taken_in: Result) -> None:
    """Takes away any best that `result` set after the help in `taken_in` was used."""
    # Earlier releases did not always keep the finish that set it. Then there is no telling, and it stands.
    is_dated = result.best is not None and result.best in map(best_set_by, result.finishes)
    for stored in result.finishes:
        if taken_in.helped_before(time_of_finish(stored)):
            stored["finish"]["clean"] = False
    if is_dated:
        result.best = min(filter(None, map(best_set_by, result.finishes)), default=None)
