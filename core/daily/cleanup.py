from datetime import datetime

from django.db.models import CharField, Exists, OuterRef, QuerySet, Value
from django.db.models.functions import Cast, Concat

from core.cleanup import CleanupRule
from core.daily.game import daily_games
from core.daily.models import Entry
from core.play.cleanup import delete_scored_rows, guest_cutoff


def _expired_entries(now: datetime) -> QuerySet[Entry]:
    """An entry goes with its result, so one that is replayed keeps its rank."""
    cutoff = guest_cutoff(now)
    entries = Entry.objects.filter(day__lte=cutoff.date(), started__lte=cutoff, player__user=None)
    name = Concat(Value("daily-"), Cast(OuterRef("day"), CharField()))
    for game in daily_games():
        living = game.results.objects.filter(player=OuterRef("player"), puzzle=name, touched__gt=cutoff)
        entries = entries.exclude(Exists(living), game=game.slug)
    return entries


GUEST_ENTRIES = CleanupRule(
    what="guests’ daily entries",
    when="with their results",
    expired=_expired_entries,
    remove=delete_scored_rows,
)
