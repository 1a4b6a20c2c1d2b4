from datetime import datetime

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, QuerySet

from core.accounts.models import Player
from core.cleanup import CleanupRule, delete_rows


def _empty_guests(now: datetime) -> QuerySet[Player]:
    guests = Player.objects.filter(user=None)
    for relation in Player._meta.related_objects:
        owned = relation.field.model._default_manager.filter(**{relation.field.name: OuterRef("pk")})
        guests = guests.exclude(Exists(owned))
    return guests


def _remove_guests(guests: QuerySet[Player]) -> int:
    # Locked first and looked at second: a guest whose first result is being written right now stays.
    list(guests.select_for_update().order_by("pk").values_list("pk"))
    return delete_rows(guests)


OLD_SESSIONS = CleanupRule(
    what="sessions",
    when="once they have expired",
    expired=lambda now: Session.objects.filter(expire_date__lt=now),
)
EMPTY_GUESTS = CleanupRule(what="guests", when="once they own nothing", expired=_empty_guests, remove=_remove_guests)
