"""A guest's results, merged into an account's on signing in."""

from typing import Any

from core.accounts.models import Player
from core.play.game import GAMES
from core.play.models import Result
from core.play.records import MAX_FINISHES
from core.text import counted


def adopt_results(guest: Player, account: Player) -> list[str]:
    notices = []
    for game in GAMES.values():
        theirs = game.results.objects.filter(player=guest)
        shared = game.results.objects.filter(player=account, puzzle__in=theirs.values("puzzle"))
        lost_bests = 0
        for own in list(shared):
            other = theirs.get(puzzle=own.puzzle)
            best = min(filter(None, (own.best, other.best)), default=None)
            _merge(own, other)
            other.delete()
            lost_bests += own.best != best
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
    own.helped |= other.helped
    own.add_helps(other.helps)
    own.finishes = sorted([*own.finishes, *other.finishes], key=_ended)[-MAX_FINISHES:]
    own.touched = max(own.touched, other.touched)
    own.save()


def _count_help(result: Result, taken_in: Result) -> None:
    """A finish that came after the other side's help sets no best."""
    before = [stored for stored in result.finishes if not taken_in.helped_before(_ended(stored))]
    if before == result.finishes:
        return
    bests = {stored["finish"]["presses"] for stored in result.finishes if stored["finish"]["clean"]}
    # A best that none of these set is older than all of them.
    if result.best in bests or not before:
        result.best = min((each["finish"]["presses"] for each in before if each["finish"]["clean"]), default=None)
    for stored in result.finishes:
        if stored not in before:
            stored["finish"]["clean"] = False


def _ended(stored: dict[str, Any]) -> int:
    """Earlier releases kept only how long the run took."""
    return int(stored.get("ended") or stored["began"] + stored["finish"]["seconds"] * 1_000_000)
