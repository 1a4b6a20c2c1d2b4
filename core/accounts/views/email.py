"""Giving an e-mail address, and proving that it is one's own."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core.accounts.forms import ChangeEmailForm
from core.accounts.mail import MailServer, is_confirmation_token, send_confirmation_link
from core.accounts.models import User
from core.accounts.views.base import AccountFormView, RequestFormMixin
from core.accounts.visitor import AccountRequest
from core.forms import was_edited
from core.guards.exceptions import OUTAGE_ERRORS, RefusedError, report_outage
from core.guards.origin import site_root
from core.guards.ratelimits import client_network


class ChangeEmailView(RequestFormMixin, AccountFormView):
    template_name = "accounts/change_email.html"
    form_class = ChangeEmailForm

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (settings.SENDS_MAIL or self.request.user.email):
            return redirect("accounts:settings")
        return super().get(request, *args, **kwargs)

    def get_initial(self) -> dict[str, Any]:
        return {"email": self.request.user.email}

    def form_valid(self, form: ChangeEmailForm) -> HttpResponse:
        user, address = self.request.user, form.cleaned_data.get("email", "")
        if address == user.email or not was_edited(form, "email"):
            messages.info(self.request, "Your e-mail address stays as it is.")
            return super().form_valid(form)
        user.email, user.email_confirmed = address, False
        user.save(update_fields=["email", "email_confirmed"])
        messages.success(self.request, f"Your e-mail address is {'changed' if address else 'removed'}.")
        ask_to_confirm(self.request, user)
        return super().form_valid(form)


@require_POST
@login_required(login_url="accounts:settings", redirect_field_name=None)  # a sign-in cannot lead on to a POST
def send_confirmation(request: AccountRequest) -> HttpResponse:
    ask_to_confirm(request, request.user)
    return redirect("accounts:settings")


@never_cache
@login_required  # or a stranger who gets the mail through a typing mistake could confirm it, and reset the password
def confirm(request: AccountRequest) -> HttpResponse:
    user = request.user
    is_valid = is_confirmation_token(user, request.GET.get("token", ""))
    if is_valid and request.method == "POST":
        is_valid = bool(User.objects.filter(pk=user.pk, email=user.email).update(email_confirmed=True))
    if is_valid and (user.email_confirmed or request.method == "POST"):
        messages.success(request, "Your e-mail address is confirmed.")
        return redirect("accounts:settings")
    return render(request, "accounts/confirm_email.html", {"is_valid": is_valid})


def ask_to_confirm(request: HttpRequest, user: User) -> None:
    """Mails the link, if one is needed. A failure is only a message, because the address is saved all the same."""
    if not user.needs_to_confirm_email:
        return
    unsent = "No link to confirm your address was sent, so ask for one on your account’s page."
    try:
        server = send_confirmation_link(user, client_network(request), site_root(request))
    except RefusedError as refusal:
        messages.warning(request, f"{unsent} {refusal.reason}")
        return
    except OUTAGE_ERRORS as error:
        report_outage(error)
        server = MailServer.FAILED
    match server:
        case MailServer.FAILED:
            messages.warning(request, f"The site cannot send mail just now. {unsent}")
        case MailServer.SLOW:
            messages.warning(request, "The mail server has not answered yet. If no link comes soon, ask again.")
        case MailServer.READY:
            messages.success(request, f"A link is being sent to {user.email}. Open it within a day to confirm it.")
