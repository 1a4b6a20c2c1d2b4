"""The pages where a player looks after their own account."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError, transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from core.accounts import recovery
from core.accounts.doors import CODE_KEY, next_page, show_code
from core.accounts.forms import ConfirmForm, EmailForm, NameForm, PasswordForm
from core.accounts.models import NAME_TAKEN, Player, User
from core.accounts.visibility import set_visibility
from core.accounts.visitor import SiteRequest
from core.guards.decorators import View
from core.guards.forms import form_page, posted

_FORM = "accounts/change.html"


def for_accounts(view: Callable[..., HttpResponse]) -> View:
    """Like `login_required`, and hands the view its user."""

    @sensitive_post_parameters()
    @wraps(view)
    def guarded(request: SiteRequest, **kwargs: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        return view(request, request.user, **kwargs)

    return guarded


@for_accounts
def overview(request: SiteRequest, user: User) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/overview.html", {"player": user.player})
    private = "private" in request.POST
    set_visibility(user.player.id, private=private)
    return _done(request, f"Your name is {'off' if private else 'on'} the public boards.")


@for_accounts
def name(request: SiteRequest, user: User) -> HttpResponse:
    def rename(form: NameForm) -> HttpResponse | None:
        try:
            with transaction.atomic():
                form.instance.save(update_fields=["username"])
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
            return None
        return _done(request, "Your name is changed.")

    # A copy, so that a refused name does not show in the page's header.
    form = NameForm(posted(request), instance=User.objects.get(pk=user.pk))
    return form_page(request, _FORM, form, rename, title="Change your name")


@for_accounts
def email(request: SiteRequest, user: User) -> HttpResponse:
    def change(form: EmailForm) -> HttpResponse:
        User.objects.filter(pk=user.pk).update(email=form.cleaned_data["email"])
        return _done(request, "Your e-mail address is changed.")

    form = EmailForm(request, user, posted(request), initial={"email": user.email})
    return form_page(request, _FORM, form, change, title="Change your e-mail")


@for_accounts
def password(request: SiteRequest, user: User) -> HttpResponse:
    def change(form: PasswordForm) -> HttpResponse:
        auth.update_session_auth_hash(request, form.save())
        return _done(request, "Your password is changed, and your other devices are signed out.")

    return form_page(request, _FORM, PasswordForm(request, user, posted(request)), change, title="Change your password")


@never_cache
@for_accounts
def code(request: SiteRequest, user: User) -> HttpResponse:
    if request.method == "GET" and (fresh := request.session.pop(CODE_KEY, None)):
        return render(request, "accounts/code.html", {"code": fresh, "next": next_page(request)})
    return form_page(
        request,
        _FORM,
        ConfirmForm(request, user, posted(request)),
        lambda form: show_code(request, recovery.renew_code(user)),
        title="Make a new recovery code",
        lead="A code is shown only once. Making a new one cancels the old one.",
        onward=next_page(request) if "next" in request.GET else "",
    )


@for_accounts
def delete(request: SiteRequest, user: User) -> HttpResponse:
    def erase(form: ConfirmForm) -> HttpResponse:
        with transaction.atomic():
            # A second click may find both gone.
            Player.lock_existing(user=user)
            User.objects.filter(pk=user.pk).delete()
        auth.logout(request)
        return redirect("/?deleted")

    lead = "Your results, ranks, albums and the leagues that you own go with it, for good."
    form = ConfirmForm(request, user, posted(request))
    return form_page(request, _FORM, form, erase, title="Delete your account", lead=lead, danger=True)


def _done(request: SiteRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("/account")
