"""Making, joining, leaving and handing over leagues. A change of members or owner takes the league's row lock."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from core.accounts.models import Player, User, delete_accounts, set_visibility
from core.guards.exceptions import RefusedError
from leagues.models import League, Membership, new_code
from leagues.winners import first_open_week, judge_weeks

MAX_MEMBERS = 200
MAX_OWNED = 20

# This `league` has passed to a member who did not teach it, because its owner's account is going.
league_inherited = Signal()


def check_not_pupil(user: User) -> None:
    if user.is_pupil:
        raise RefusedError(403, _("Not with a card"), _("A card is for one class. It cannot make, join or leave any."))


@transaction.atomic
def create_league(owner: User, name: str, **fields: Any) -> League:
    check_not_pupil(owner)
    Player.lock_account(owner)
    if not _may_own_another(owner):
        reason = _("You own %(most)s leagues, which is the most. Delete one first.") % {"most": MAX_OWNED}
        raise RefusedError(409, _("Enough leagues"), reason)
    league = League.objects.create(owner=owner, name=name, **fields)
    league.members.add(owner)
    return league


@transaction.atomic
def join_league(league: League, user: User, invite: str, private: bool | None) -> None:
    """By either of its invitations. `private` is for their name on public boards, which None leaves as it is."""
    player = Player.lock_account(user)
    as_teacher = invite == league.teacher_invite
    if not League.objects.select_for_update().inviting(invite).first():
        if as_teacher and league.is_taught_by(user):
            return  # a second tap has done it
        raise RefusedError(404, _("Too late"), _("That invitation has just been withdrawn."))
    if league.members.exclude(pk=user.pk).count() >= MAX_MEMBERS:
        reason = _("A league or class has at most %(most)s members.") % {"most": MAX_MEMBERS}
        raise RefusedError(409, _("It is full"), reason)
    kept = league.kept_labels.filter(user=user)
    league.members.add(user, through_defaults=kept.values("label").first())
    kept.delete()
    if as_teacher:
        league.memberships.others().filter(user=user).update(teaches=True)
        League.objects.filter(pk=league.pk).update(teacher_invite=None)
    if private is not None:
        set_visibility(player.id, private=private)


def keep_newcomer_private(user: User, next_url: str, **kwargs: Any) -> None:
    """Whoever signs up on the way into a class is on no public board until the invitation has asked them."""
    try:
        route = resolve(urlsplit(next_url).path)
    except Resolver404:
        return
    if route.view_name == "leagues:join":
        league = League.objects.filter(invite=route.kwargs["invite"]).first()
        if league and league.is_class:
            set_visibility(user.player.id, private=True)


@transaction.atomic
def leave_league(league: League, user: User) -> None:
    """For a member who does not own it. A card account is deleted, as it has nowhere else to be."""
    Player.lock_existing(user=user)
    lock_as_owned(league)
    judge_weeks(league)  # while those who played in them are still here
    delete_accounts(league.card_accounts().filter(pk=user.pk))
    if labelled := league.memberships.filter(user=user).exclude(label="").first():
        league.kept_labels.create(user=user, label=labelled.label)
    league.members.remove(user)


@transaction.atomic
def invite_teacher(league: League) -> None:
    """A link that is waiting stays, because it may have been sent already."""
    lock_as_owned(league)
    League.objects.filter(pk=league.pk, teacher_invite=None).update(teacher_invite=new_code())


@transaction.atomic
def set_teaching(league: League, user: User, teaches: bool) -> None:
    lock_as_owned(league)
    if not league.memberships.others().without_cards().filter(user=user).update(teaches=teaches):
        raise RefusedError(409, _("Not a member"), _("Only a member with an account of their own can teach."))


@transaction.atomic
def update_league(league: League, **values: str | None) -> None:
    lock_as_owned(league)
    League.objects.filter(pk=league.pk).update(**values)


@transaction.atomic
def set_class_language(league: League, language: str) -> None:
    Player.lock_existing(user__in=league.card_accounts())
    update_league(league, language=language)
    league.card_accounts().update(class_language=language)


@transaction.atomic
def delete_league(league: League, fingerprint: str | None) -> bool:
    """Refuses if the page that asked showed another `fingerprint`."""
    Player.lock_existing(user__in=league.card_accounts())
    if current := League.objects.select_for_update().filter(pk=league.pk).first():  # or a second tap has done it
        lock_as_owned(league)
        if not current.was_shown_as(fingerprint):
            return False
        league.delete()
    return True


def delete_card_accounts(instance: League, **kwargs: Any) -> None:
    """Before a league is deleted, whoever asks for that."""
    Player.lock_existing(user__in=instance.card_accounts())
    League.objects.select_for_update().filter(pk=instance.pk).first()  # so that no pupil is added meanwhile
    delete_accounts(User.objects.filter(pk__in=list(instance.card_accounts().values_list("pk", flat=True))))


@transaction.atomic
def hand_over_league(league: League, heir: User) -> None:
    Player.lock_existing(user=heir)
    if heir.owned_leagues.filter(pk=league.pk).exists():
        return  # a second tap has done it
    if not _may_own_another(heir):
        reason = _("%(name)s owns %(most)s leagues, which is the most.") % {"name": heir, "most": MAX_OWNED}
        raise RefusedError(409, _("Enough leagues"), reason)
    lock_as_owned(league)
    membership = league.possible_owners().active().filter(user=heir).first()
    if membership is None:
        reason = _("A league passes only to a member, and a class with cards only to one of its teachers.")
        raise RefusedError(409, _("It is still yours"), reason)
    _change_owner(league, membership)
    league.memberships.filter(user=league.owner_id).update(teaches=membership.teaches)  # two teachers change places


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
    """For an account that is being deleted. What it owns goes to its `heir`, or else is deleted too."""
    going = [user.pk]
    if isinstance(origin, QuerySet) and origin.model is User:
        going += origin.values_list("pk", flat=True)
    # Accounts that go together lock all their pupils and leagues first, as the first one's packs are locked next.
    Player.lock_existing(user__in=User.objects.filter(leagues__owner__in=going).exclude(pupil_name=""))
    list(League.objects.concerning(*going).select_for_update().order_by("pk"))
    for league in League.objects.concerning(user.pk).select_for_update().order_by("pk"):
        judge_weeks(league)
        league.members.remove(user)
        if league.owner_id != user.pk:
            continue
        if heir := league.heir():
            _change_owner(league, heir)
            if not heir.teaches:
                league_inherited.send(League, league=league)
        else:
            league.delete()


def _change_owner(league: League, heir: Membership) -> None:
    League.objects.filter(pk=league.pk).update(owner=heir.user_id, teacher_invite=None)
    league.memberships.filter(pk=heir.pk).update(teaches=False)
    if not heir.teaches:
        league.memberships.update(label="")  # they were written for the teachers alone
        league.kept_labels.all().delete()


def _may_own_another(user: User) -> bool:
    return user.owned_leagues.filter(closed=False).count() < MAX_OWNED


def lock_as_owned(league: League) -> None:
    """The view checked who may do what by the owner that it read."""
    if not League.objects.select_for_update().filter(pk=league.pk, owner=league.owner_id).first():
        raise RefusedError(409, _("It has changed"), _("It has just been handed over or deleted. Look at it again."))
