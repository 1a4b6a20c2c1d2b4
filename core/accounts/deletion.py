"""Deleting accounts, with their sessions."""

from typing import Any

from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet

from core.accounts.models import Player, User


@transaction.atomic
def delete_accounts(users: QuerySet[User]) -> None:
    # Locked before Django lists what they own, so that they add nothing to it meanwhile.
    Player.lock_existing(user__in=users)
    users.delete()


def link_session(instance: Session, **kwargs: Any) -> None:
    """After a session is saved. Django notes whose it is only inside its data, which no query can search."""
    user_id = instance.get_decoded().get(auth.SESSION_KEY)
    if user_id and (user := User.objects.filter(pk=user_id).first()):
        user.sessions.add(instance)


def end_sessions(instance: User, **kwargs: Any) -> None:
    """Before an account is deleted, whoever asks for that."""
    instance.sessions.all().delete()
