"""Signing in, with the guest's progress."""

from django.contrib import auth, messages
from django.db import transaction

from core.accounts.merge import merge_guest
from core.accounts.models import Player, User
from core.accounts.visitor import (
    SESSION_FORMER_GUEST_KEY,
    SiteRequest,
    guest_id,
    issue_guest_cookie,
)
from core.text import counted

_MOST_NOTICES = 4  # they travel in a cookie


def sign_in(request: SiteRequest, user: User, adopt: bool) -> bool:
    """Returns whether it left messages about what the merge changed.

    Progress that is not adopted stays under its cookie, for its owner to find after the sign-out.
    """
    guest = guest_id(request) if adopt else None
    with transaction.atomic():
        # Not `Player.lock`, which refuses a guest who has just signed in: the first answer may have been lost.
        adopted = Player.objects.select_for_update().get_or_create(id=guest)[0] if guest else None
        account = Player.lock_account(user)
        notices = merge_guest(adopted, account) if adopted else []
        auth.login(request, user)
        if guest:
            request.session[SESSION_FORMER_GUEST_KEY] = guest.hex
        request.session.save()
    if guest:
        issue_guest_cookie(request)
    for notice in notices[:_MOST_NOTICES]:
        messages.info(request, notice)
    if others := notices[_MOST_NOTICES:]:
        messages.info(request, f"The same rules made {counted(len(others), 'more change')} to your results.")
    return bool(notices)
