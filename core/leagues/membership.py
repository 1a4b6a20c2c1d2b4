"""Making and joining leagues."""

from django.db import transaction

from core.accounts.models import Player, User
from core.guards.exceptions import RefusedError
from core.leagues.models import League

MAX_MEMBERS = 200
MAX_OWNED = 20


@transaction.atomic
def create_league(owner: User, name: str) -> League:
    Player.lock(owner.player.id)
    if owner.owned_leagues.filter(closed=False).count() >= MAX_OWNED:
        raise RefusedError(409, "Enough leagues", f"You own {MAX_OWNED} leagues, which is the most. Delete one first.")
    league = League.objects.create(owner=owner, name=name)
    league.members.add(owner)
    return league


@transaction.atomic
def join_league(league: League, user: User) -> None:
    if not League.objects.select_for_update().filter(pk=league.pk, invite=league.invite).first():
        raise RefusedError(404, "Too late", "That invitation has just been withdrawn.")
    if league.members.exclude(pk=user.pk).count() >= MAX_MEMBERS:
        raise RefusedError(409, "This league is full", f"A league has at most {MAX_MEMBERS} members.")
    league.members.add(user)
