"""How long the site keeps what it stores, and the removal of the rest."""

from argparse import ArgumentParser
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.contrib.sessions.models import Session
from django.core.management import BaseCommand
from django.db.models import CharField, Exists, OuterRef, QuerySet, Value
from django.db.models.functions import Cast, Concat
from django.utils import timezone

from albums.models import KEPT, SavedAlbum
from assignments.live import STARTS_KEPT
from assignments.models import Start
from core.accounts.models import Player
from core.daily.game import daily_games
from core.daily.models import Entry
from core.guards.models import RateCounter
from core.models import LAST_PRUNE, SiteState, batch_transaction, delete_rows
from core.operations.startup import require_database, require_site
from core.play.game import GAMES
from core.play.records import delete_scored_rows
from core.stats.models import PlayDay
from core.stats.totals import DAYS_SHOWN
from core.submissions.models import Submission

BATCH_SIZE = 200
GUEST_DAYS = 400


class CleanupRule(NamedTuple):
    what: str
    when: str  # completes "they go …"
    expired: QuerySet[Any]
    remove: Callable[[QuerySet[Any]], int] = delete_rows


class Command(BaseCommand):
    help = "Remove what has expired, in small batches. Safe on a live site. Example: prune --dry-run"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="count what would go, and remove nothing")

    def handle(self, dry_run: bool, verbosity: int, **options: Any) -> None:
        require_site()
        require_database()
        now = timezone.now()
        for rule in cleanup_rules(now, dry_run):
            count = rule.expired.count() if dry_run else remove_in_batches(rule)
            if verbosity:
                self.stdout.write(
                    f"{'Would remove' if dry_run else 'Removed'} {count:,} {rule.what}: they go {rule.when}."
                )
        if not dry_run:
            SiteState.objects.update_or_create(name=LAST_PRUNE, defaults={"value": now.isoformat()})


def remove_in_batches(rule: CleanupRule) -> int:
    removed = 0
    while keys := list(rule.expired.order_by().values_list("pk", flat=True)[:BATCH_SIZE]):
        with batch_transaction():
            # Asked again inside the transaction, because a player may just have touched one of these.
            removed += rule.remove(rule.expired.filter(pk__in=keys))
    return removed


def cleanup_rules(now: datetime, dry_run: bool) -> list[CleanupRule]:
    """In the order in which they are applied."""
    cutoff = now - timedelta(days=GUEST_DAYS)
    rules = [
        CleanupRule("rate counters", "once their window has passed", RateCounter.objects.filter(ends__lte=now)),
        CleanupRule(
            "ids of sent forms", "ten minutes after they were sent", Submission.objects.filter(expires__lte=now)
        ),
        CleanupRule(
            "notes of who played on a day",
            f"after {DAYS_SHOWN} days",
            PlayDay.objects.filter(day__lt=now.date() - timedelta(days=DAYS_SHOWN)),
            _remove_play_days,
        ),
        CleanupRule(
            "notes of when a pupil began a puzzle",
            f"after {STARTS_KEPT.days} days",
            Start.objects.filter(when__lte=now - STARTS_KEPT),
        ),
        CleanupRule("guests’ daily entries", "with their results", _expired_entries(cutoff), delete_scored_rows),
        *(
            CleanupRule(
                f"guests’ {game.title} results",
                f"{GUEST_DAYS} days after the latest finish, hint or start{game.results_kept_longer}",
                game.expired_results(cutoff),
                delete_scored_rows,
            )
            for game in GAMES.values()
        ),
        CleanupRule(
            "albums",
            f"when nobody has opened them for {KEPT.days} days, except the gallery",
            SavedAlbum.objects.unopened_for(KEPT, now.date()),
        ),
        CleanupRule("sessions", "once they have expired", Session.objects.filter(expire_date__lt=now)),
    ]
    # A dry run leaves those rows in place, so its count of guests has to look past them.
    guests = _empty_guests(ignoring=[rule.expired for rule in rules] if dry_run else [])
    return [*rules, CleanupRule("guests", "once they own nothing", guests, _remove_guests)]


def _expired_entries(cutoff: datetime) -> QuerySet[Entry]:
    """An entry goes with its result, so one that is replayed keeps its rank."""
    entries = Entry.objects.filter(day__lte=cutoff.date(), started__lte=cutoff, player__user=None)
    name = Concat(Value("daily-"), Cast(OuterRef("day"), CharField()))
    for game in daily_games():
        living = game.results.objects.filter(player=OuterRef("player"), puzzle=name, touched__gt=cutoff)
        entries = entries.exclude(Exists(living), game=game.slug)
    return entries


def _empty_guests(ignoring: list[QuerySet[Any]]) -> QuerySet[Player]:
    guests = Player.objects.filter(user=None)
    for relation in Player._meta.related_objects:
        if ignoring and relation.name == "standing":
            continue  # it has no rule, but goes with the results that it is derived from
        owned = relation.field.model._default_manager.filter(**{relation.field.name: OuterRef("pk")})
        for rows in ignoring:
            if rows.model is owned.model:
                owned = owned.exclude(Exists(rows.filter(pk=OuterRef("pk"))))
        guests = guests.exclude(Exists(owned))
    return guests


def _remove_play_days(days: QuerySet[PlayDay]) -> int:
    Player.lock_existing(pk__in=days.values("player"))
    return delete_rows(days)


def _remove_guests(guests: QuerySet[Player]) -> int:
    # Locked first and looked at second: a guest whose first result is being written right now stays.
    list(guests.select_for_update().order_by("pk").values_list("pk"))
    return delete_rows(guests)
