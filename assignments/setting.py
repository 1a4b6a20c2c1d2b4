"""Setting an assignment, under the league's row lock."""

from django.db import transaction
from django.db.models import F

from assignments.models import MAX_ASSIGNMENTS, Assignment
from core.guards.exceptions import RefusedError
from core.leagues.membership import lock_as_owned
from core.leagues.models import League


@transaction.atomic
def set_assignment(league: League, assignment: Assignment) -> None:
    lock_as_owned(league)
    if league.assignments.count() >= MAX_ASSIGNMENTS:
        reason = f"A league holds {MAX_ASSIGNMENTS} assignments. Download an old one, and then delete it."
        raise RefusedError(409, "Enough assignments", reason)
    League.objects.filter(pk=league.pk).update(last_assignment=F("last_assignment") + 1)
    league.refresh_from_db(fields=["last_assignment"])
    assignment.league, assignment.number = league, league.last_assignment
    assignment.save()
