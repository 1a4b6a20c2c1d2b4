"""The totals of a site that was played on before it kept any.

Results remember only some of their finishes and hints, and deleted accounts nothing, so the true totals may be higher.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, datetime
from itertools import islice
from uuid import UUID

from core import clock
from core.accounts.models import Player, User
from core.daily.game import daily_games
from core.daily.models import Entry
from core.figures.activity import Counts, add_play_days
from core.figures.models import DayTotal, PlayDay
from core.figures.period import first_day_needed, shown_days
from core.figures.races import race_totals
from core.models import run_once
from core.play.game import GAMES

_BATCH_SIZE = 5000


@run_once("seeded daily totals")
def rebuild_totals() -> None:
    """For empty tables: it adds to whatever has been counted."""
    first = first_day_needed()
    since = clock.midnight(first)
    counts: Counts = defaultdict(Counter)
    play_days: defaultdict[UUID, set[date]] = defaultdict(set)
    for player, moment, is_finish in _traces(since):
        if moment and (day := moment.date()) >= first:
            play_days[player].add(day)
            counts[day]["finishes"] += is_finish
    for days in play_days.values():
        add_play_days(counts, days)
    for joined in User.objects.filter(date_joined__gte=since).values_list("date_joined", flat=True).iterator():
        counts[joined.date()]["signups"] += 1
    if not counts:
        return
    DayTotal.objects.bulk_create(DayTotal(day=day, rebuilt=True, **counts[day]) for day in {*counts, clock.today()})
    rows = (PlayDay(player_id=player, day=day) for player in sorted(play_days) for day in play_days[player])
    while batch := list(islice(rows, _BATCH_SIZE)):
        PlayDay.objects.bulk_create(batch)
    for game in daily_games():
        race_totals(game.slug, shown_days())  # so that a curator's first visit need not count them


def _traces(since: datetime) -> Iterator[tuple[UUID, datetime | None, bool]]:
    """Each stored moment at which somebody played: who, when, and whether it is a finish to count."""
    for player, seen in Player.objects.filter(seen__gte=since).values_list("pk", "seen").iterator():
        yield player, seen, False
    for player, started in Entry.objects.filter(day__gte=since.date()).values_list("player", "started").iterator():
        yield player, started, False
    for game in GAMES.values():
        results = game.results.objects.filter(touched__gte=since)
        for player, touched, last_finished, finishes, helps in results.values_list(
            "player", "touched", "finished", "finishes", "helps"
        ).iterator():
            yield player, touched, False
            for helped in helps:
                yield player, clock.from_microseconds(helped), False
            for finished in [clock.from_microseconds(each["ended"]) for each in finishes] or [last_finished]:
                yield player, finished, True
