from collections.abc import Sequence
from datetime import datetime

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, QuerySet

from core.accounts.models import Player
from core.cleanup import CleanupRule, delete_rows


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
