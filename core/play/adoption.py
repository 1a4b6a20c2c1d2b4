"""A guest's results, merged into an account's on signing in."""

from core.accounts.models import Player
from core.play.game import GAMES
from core.play.models import Result
from core.play.records import MAX_FINISHES, MAX_HELPS


def adopt_results(guest: Player, account: Player) -> None:
    for game in GAMES.values():
        theirs = game.results.objects.filter(player=guest)
        shared = game.results.objects.filter(player=account, puzzle__in=theirs.values("puzzle"))
        for own in list(shared):
            other = theirs.get(puzzle=own.puzzle)
            _merge(own, other)
            other.delete()
        theirs.update(player=account)


def _merge(own: Result, other: Result) -> None:
    if not own.stars and not other.stars:
        own.hints += other.hints
    own.offer(other.stars, other.presses, other.hints, other.best, other.finished)
    own.helped |= other.helped
    own.helps = sorted(own.helps + other.helps)[-MAX_HELPS:]
    own.finishes = [*own.finishes, *other.finishes][-MAX_FINISHES:]
    own.touched = max(own.touched, other.touched)
    own.save()
