"""Making, joining, leaving and handing over leagues. A change of members or owner takes the league's row lock."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from core.accounts.models import Player, User
from core.guards.exceptions import RefusedError
from leagues.models import League
from leagues.winners import first_open_week, judge_weeks

MAX_MEMBERS = 200
MAX_OWNED = 20

# This `league` has passed to a member whom nobody chose, because its owner's account is going.
league_inherited = Signal()


@transaction.atomic
def create_league(owner: User, name: str) -> League:
    Player.lock_account(owner)
    if not _may_own_another(owner):
        raise RefusedError(409, "Enough leagues", f"You own {MAX_OWNED} leagues, which is the most. Delete one first.")
    league = League.objects.create(owner=owner, name=name)
    league.members.add(owner)
    return league


@transaction.atomic
def join_league(league: League, user: User) -> None:
    Player.lock_account(user)
    if not League.objects.select_for_update().filter(pk=league.pk, invite=league.invite).first():
        raise RefusedError(404, "Too late", "That invitation has just been withdrawn.")
    if league.members.exclude(pk=user.pk).count() >= MAX_MEMBERS:
        raise RefusedError(409, "This league is full", f"A league has at most {MAX_MEMBERS} members.")
    kept = league.kept_labels.filter(user=user)
    league.members.add(user, through_defaults=kept.values("label").first())
    kept.delete()


@transaction.atomic
def leave_league(league: League, user: User) -> None:
    """For a member who does not own it."""
    lock_as_owned(league)
    judge_weeks(league)  # while those who played in them are still here
    if labelled := league.memberships.filter(user=user).exclude(label="").first():
        league.kept_labels.create(user=user, label=labelled.label)
    league.members.remove(user)


@transaction.atomic
def update_league(league: League, **values: str) -> None:
    lock_as_owned(league)
    League.objects.filter(pk=league.pk).update(**values)


@transaction.atomic
def delete_league(league: League) -> None:
    if League.objects.select_for_update().filter(pk=league.pk).first():  # or a second tap has done it
        lock_as_owned(league)
        league.delete()


@transaction.atomic
def hand_over_league(league: League, heir: User) -> None:
    Player.lock_existing(user=heir)
    if heir.owned_leagues.filter(pk=league.pk).exists():
        return  # a second tap has done it
    if not _may_own_another(heir):
        raise RefusedError(409, "Enough leagues", f"{heir.username} owns {MAX_OWNED} leagues, which is the most.")
    lock_as_owned(league)
    if not league.memberships.active().filter(user=heir).exists():
        raise RefusedError(409, "Not a member", f"{heir.username} is not in the league any more.")
    _change_owner(league, heir.pk)


@transaction.atomic
def switch_races(league: League, on: bool) -> None:
    lock_as_owned(league)
    judge_weeks(league)  # the weeks that have closed go by the setting that they were played under
    resumed = {"races_resumed": first_open_week()} if on else {}
    League.objects.filter(pk=league.pk, races=not on).update(races=on, **resumed)


@transaction.atomic
def label_members(league: League, labels: Mapping[int, str]) -> None:
    """By the id of each member's account. Those who are not named keep their labels."""
    lock_as_owned(league)
    for user, label in labels.items():
        league.memberships.filter(user=user).update(label=label)
        league.kept_labels.filter(user=user).update(label=label)
    league.kept_labels.filter(label="").delete()


def leave_all_leagues(user: User, origin: object) -> None:
    """For an account that is being deleted. What it owns goes to the longest-standing member."""
    if isinstance(origin, QuerySet) and origin.model is User:
        # Accounts that go together lock all their leagues first, as the first one's packs are locked next.
        list(League.objects.concerning(*origin.values_list("pk", flat=True)).select_for_update().order_by("pk"))
    for league in League.objects.concerning(user.pk).select_for_update().order_by("pk"):
        judge_weeks(league)
        league.members.remove(user)
        if league.owner_id != user.pk:
            continue
        if heir := league.heir():
            _change_owner(league, heir.pk)
            league_inherited.send(League, league=league)
        else:
            league.delete()


def _change_owner(league: League, user_id: int) -> None:
    League.objects.filter(pk=league.pk).update(owner=user_id)
    league.memberships.update(label="")  # they were the old owner's alone
    league.kept_labels.all().delete()


def _may_own_another(user: User) -> bool:
    return user.owned_leagues.filter(closed=False).count() < MAX_OWNED


def lock_as_owned(league: League) -> None:
    """The view checked who may do what by the owner that it read."""
    if not League.objects.select_for_update().filter(pk=league.pk, owner=league.owner_id).first():
        raise RefusedError(409, "The league has changed", "It has just been handed over or deleted. Look at it again.")
