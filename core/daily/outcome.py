"""What a daily puzzle's page says after a finish: the entry, its rank, the text to share, and what to play next."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from django.utils import timezone

from core import clock
from core.daily.days import race_is_open
from core.daily.entries import days_played
from core.daily.models import Entry
from core.daily.streaks import streak_on
from core.daily.usual import usual_time
from core.leaderboards import keys
from core.leaderboards.ranking import Leaderboard
from core.play.game import Turn
from core.play.records import get_result
from core.text import counted, star_marks

if TYPE_CHECKING:
    from core.daily.game import DailyGame


def race_outcome(
    game: "DailyGame[Any]", turn: Turn[Any], entry: Entry | None, games: Sequence["DailyGame[Any]"], root: str
) -> dict[str, Any]:
    deal, player = turn.deal, turn.visitor.player
    is_open = race_is_open(deal.day, timezone.now())
    finished_today = Entry.objects.filter(player=player, day=clock.today(), finished__isnull=False)
    done = set(finished_today.values_list("game", flat=True))
    outcome = {
        "entry": entry,
        "user": turn.visitor.user,
        "is_today": deal.day == clock.today(),
        "closed": not is_open,
        "left": [each for each in games if each.slug not in done and each.daily_path(clock.today()) != deal.path],
        "wait": clock.until_tomorrow(),
    }
    if entry is None or not entry.finished or entry.voided:
        return outcome
    leaderboard = Leaderboard(keys.race(game.slug, deal.day), player, neighbours=0)
    result = get_result(game, deal, player)
    return {
        **outcome,
        "you": leaderboard.you,
        "finishers": leaderboard.total,
        "usual": usual_time(player, game.slug, deal.day),
        "share": _share_text(game.noun, entry, root + deal.path),
        "fresh": turn.moved and entry.was_made_by(turn.run),
        "improvable": is_open and entry.can_be_improved(deal.puzzle.par, helped=bool(result and result.helped)),
    }


def _share_text(noun: str, entry: Entry, url: str) -> str:
    stars = "".join(star_marks(entry.stars))
    result = f"{stars} {entry.summary}"
    if entry.helped:
        result += ", with help"
    streak = counted(streak_on(days_played(entry.player_id), entry.day), "day")
    return f"Lamplighter {noun.lower()}, {clock.long_date(entry.day)}\n{result}\nStreak: {streak}\n{url}"
