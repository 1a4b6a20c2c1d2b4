"""How long the site keeps what it stores, and how `prune` removes the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import CharField, Exists, OuterRef, QuerySet, Value
from django.db.models.functions import Cast, Concat

from albums.models import KEPT, SavedAlbum
from core import clock
from core.accounts.models import Player
from core.batches import batch_transaction, delete_rows
from core.daily.game import daily_games
from core.daily.models import Entry
from core.figures.models import PlayDay
from core.figures.period import DAYS_SHOWN
from core.guards.models import RateCounter
from core.play.game import GAMES, Game
from core.play.records import delete_scored_rows
from core.submissions.models import Submission

BATCH_SIZE = 200
GUEST_DAYS = 400


@dataclass(frozen=True)
class CleanupRule:
    what: str
    when: str  # completes "they go …"
    expired: Callable[[datetime], QuerySet[Any]]
    remove: Callable[[QuerySet[Any]], int] = delete_rows

    def would_remove(self, now: datetime, earlier: Sequence["CleanupRule"]) -> int:
        """What `apply` would return once the earlier rules had been applied. It only reads."""
        return self.expired(now).count()

    def apply(self, now: datetime) -> int:
        removed = 0
        while keys := list(self.expired(now).order_by().values_list("pk", flat=True)[:BATCH_SIZE]):
            with batch_transaction():
                # Asked again inside the transaction, because a player may just have touched one of these.
                removed += self.remove(self.expired(now).filter(pk__in=keys))
        return removed


def cleanup_rules() -> list[CleanupRule]:
    """Guests come last, because one goes once the other rules have left them owning nothing."""
    results = [_guest_results_rule(game) for game in GAMES.values()]
    return [
        OLD_COUNTERS,
        OLD_SUBMISSIONS,
        OLD_PLAY_DAYS,
        GUEST_ENTRIES,
        *results,
        UNOPENED_ALBUMS,
        OLD_SESSIONS,
        EMPTY_GUESTS,
    ]


def guest_cutoff(now: datetime) -> datetime:
    return now - timedelta(days=GUEST_DAYS)


def _guest_results_rule(game: Game[Any]) -> CleanupRule:
    return CleanupRule(
        what=f"guests’ {game.title} results",
        when=f"{GUEST_DAYS} days after the latest finish, hint or start{game.results_kept_longer}",
        expired=lambda now: game.expired_results(guest_cutoff(now)),
        remove=delete_scored_rows,
    )


OLD_COUNTERS = CleanupRule(
    what="rate counters",
    when="once their window has passed",
    expired=lambda now: RateCounter.objects.filter(ends__lte=now),
)
OLD_SUBMISSIONS = CleanupRule(
    what="ids of sent forms",
    when="ten minutes after they were sent",
    expired=lambda now: Submission.objects.filter(expires__lte=now),
)
UNOPENED_ALBUMS = CleanupRule(
    what="albums",
    when=f"when nobody has opened them for {KEPT.days} days, except the gallery",
    expired=lambda now: SavedAlbum.objects.unopened_for(KEPT, now.date()),
)


def _old_play_days(now: datetime) -> QuerySet[PlayDay]:
    return PlayDay.objects.filter(day__lt=now.date() - DAYS_SHOWN * clock.DAY)


def _remove_play_days(days: QuerySet[PlayDay]) -> int:
    Player.lock_existing(pk__in=days.values("player"))
    return delete_rows(days)


OLD_PLAY_DAYS = CleanupRule(
    what="notes of who played on a day",
    when=f"after {DAYS_SHOWN} days",
    expired=_old_play_days,
    remove=_remove_play_days,
)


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


def _empty_guests(now: datetime, after: Sequence[CleanupRule] = ()) -> QuerySet[Player]:
    """The guests who own nothing, or who will once the rules in `after` have been applied."""
    guests, expired = Player.objects.filter(user=None), [rule.expired(now) for rule in after]
    for relation in Player._meta.related_objects:
        if after and relation.name == "standing":
            continue  # it has no rule, but goes with the results that it is derived from
        owned = relation.field.model._default_manager.filter(**{relation.field.name: OuterRef("pk")})
        for rows in expired:
            if rows.model is owned.model:
                owned = owned.exclude(Exists(rows.filter(pk=OuterRef("pk"))))
        guests = guests.exclude(Exists(owned))
    return guests


class EmptyGuestsRule(CleanupRule):
    def would_remove(self, now: datetime, earlier: Sequence[CleanupRule]) -> int:
        return _empty_guests(now, earlier).count()


def _remove_guests(guests: QuerySet[Player]) -> int:
    # Locked first and looked at second: a guest whose first result is being written right now stays.
    list(guests.select_for_update().order_by("pk").values_list("pk"))
    return delete_rows(guests)


OLD_SESSIONS = CleanupRule(
    what="sessions",
    when="once they have expired",
    expired=lambda now: Session.objects.filter(expire_date__lt=now),
)
EMPTY_GUESTS = EmptyGuestsRule(
    what="guests", when="once they own nothing", expired=_empty_guests, remove=_remove_guests
)
