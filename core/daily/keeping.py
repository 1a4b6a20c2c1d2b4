"""Entries through a player's life: adopted on signing in, exported, and expired."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import CharField, Exists, OuterRef, QuerySet, Value
from django.db.models.functions import Cast, Concat

from core.accounts.models import Player
from core.daily.game import daily_games
from core.daily.models import Entry
from core.play.registry import guest_cutoff


def adopt_entries(guest: Player, account: Player, **kwargs: Any) -> None:
    theirs = {(entry.day, entry.game): entry for entry in guest.entries.all()}
    for own in account.entries.filter(day__in={day for day, _ in theirs}):
        other = theirs.get((own.day, own.game))
        if other is None:
            continue
        if other.finished and not own.finished:
            own, other = other, own
        elif own.finished:
            other.delete()
            continue
        # The clock runs from the first sight of the puzzle, in whichever browser that was.
        own.started = min(own.started, other.started)
        own.update_seconds()
        other.delete()
        own.save()
    guest.entries.update(player=account)


def export_entries(player: UUID, **kwargs: Any) -> dict[str, object]:
    fields = ("game", "day", "started", "finished", "presses", "seconds", "helped", "stars", "voided")
    return {"daily": list(Entry.objects.filter(player=player).order_by("day", "game").values(*fields))}


def expired_entries(now: datetime) -> QuerySet[Entry]:
    """An entry goes with its result, so one that is replayed keeps its rank."""
    cutoff = guest_cutoff(now)
    entries = Entry.objects.filter(day__lte=cutoff.date(), started__lte=cutoff, player__user=None)
    name = Concat(Value("daily-"), Cast(OuterRef("day"), CharField()))
    for game in daily_games():
        living = game.results.objects.filter(player=OuterRef("player"), puzzle=name, touched__gt=cutoff)
        entries = entries.exclude(Exists(living), game=game.slug)
    return entries
