"""The pages where a player looks after their own account."""

import re
from copy import copy
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.auth.mixins import LoginRequiredMixin
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django.views.generic import FormView

from core.accounts.forms import ChangeEmailForm, ChangeNameForm, ChangePasswordForm, DeleteAccountForm, PrivacyForm
from core.accounts.mail import ask_to_confirm, is_confirmation_token
from core.accounts.models import NAME_TAKEN, Player, User, delete_accounts, set_visibility
from core.accounts.views.auth import RequestFormMixin, secret_form_page
from core.accounts.visitor import AccountRequest
from core.forms import submission_hash
from core.guards.views import RefusalFormMixin

_SESSION_PASSWORD_FORM_KEY = "password form"


@secret_form_page
class AccountFormView(LoginRequiredMixin, SuccessMessageMixin[Any], RefusalFormMixin, FormView[Any]):
    """A form about the account that is signed in."""

    request: AccountRequest
    success_url = reverse_lazy("accounts:settings")


@never_cache
@login_required
def overview(request: AccountRequest) -> HttpResponse:
    if request.user.is_pupil:
        return render(request, "accounts/pupil_overview.html")
    player = request.user.player
    form = PrivacyForm(request.POST if request.method == "POST" else None, initial={"private": player.private})
    if not form.is_valid():
        return render(request, "accounts/overview.html", {"form": form, "sends_mail": settings.SENDS_MAIL})
    private = form.cleaned_data["private"] if form.has_changed() else player.private
    with transaction.atomic():
        set_visibility(Player.lock_account(request.user).id, private=private)
    if private:
        messages.success(request, _("Your name is off the public leaderboards."))
    else:
        messages.success(request, _("Your name is on the public leaderboards."))
    return redirect("accounts:settings")


class ChangeNameView(AccountFormView):
    template_name = "accounts/change_name.html"
    form_class = ChangeNameForm
    success_message = gettext_lazy("Your name is %(username)s. Use it when you sign in.")

    def get_form_kwargs(self) -> dict[str, Any]:
        # A copy, so that a refused name does not show in the page's header.
        return super().get_form_kwargs() | {"instance": copy(self.request.user)}

    def form_valid(self, form: ChangeNameForm) -> HttpResponse:
        try:
            with transaction.atomic():
                # A curator may have taken the name since the form checked it.
                Player.lock_account(form.instance)
                form.instance.clean()
                form.instance.renamed_from = ""
                form.instance.save(update_fields=["username", "renamed_from"])
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)
        return super().form_valid(form)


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
        if "email" in form.fields and "email" not in form.changed_data:
            messages.info(self.request, _("Your e-mail address stays as it is."))
            return super().form_valid(form)
        if address != user.email:
            user.email, user.email_confirmed = address, False
            user.save(update_fields=["email", "email_confirmed"])
        notice = _("Your e-mail address is changed.") if address else _("Your e-mail address is removed.")
        messages.success(self.request, notice)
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
        messages.success(request, _("Your e-mail address is confirmed."))
        return redirect("accounts:settings")
    return render(request, "accounts/confirm_email.html", {"is_valid": is_valid})


class ChangePasswordView(RequestFormMixin, AccountFormView, auth_views.PasswordChangeView):
    template_name = "accounts/change_password.html"
    form_class = ChangePasswordForm
    success_message = gettext_lazy("Your password is changed, and your other devices are signed out.")

    def handle_no_permission(self) -> HttpResponseRedirect:
        if self.request.method != "POST":
            return super().handle_no_permission()
        # A new password ends the old session, and on a second tap the browser has dropped the answer with the new one.
        notice = _(
            "You are signed out. If you sent that form twice, it may have worked, so try your new password first."
        )
        messages.warning(self.request, notice)
        return auth_views.redirect_to_login(reverse("accounts:settings"))

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.session.get(_SESSION_PASSWORD_FORM_KEY) != submission_hash(request):
            return super().post(request, *args, **kwargs)
        messages.success(request, self.success_message)  # a second tap, whose "current password" is now the old one
        return redirect("accounts:settings")

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        """The password and the session that proves it change together, or a failure would sign the player out."""
        response = super().form_valid(form)
        self.request.session[_SESSION_PASSWORD_FORM_KEY] = submission_hash(self.request)
        self.request.session.save()
        return response


class DeleteAccountView(RequestFormMixin, AccountFormView):
    template_name = "accounts/delete.html"
    form_class = DeleteAccountForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(leagues=self.request.user.owned_leagues.by_name(), **kwargs)

    def handle_no_permission(self) -> HttpResponseRedirect:
        """On a second tap, the account that the form names has gone."""
        account = self.request.POST.get("account", "")
        if re.fullmatch("[0-9]{1,18}", account) and not User.objects.filter(pk=account).exists():
            auth.logout(self.request)
            return self._say_deleted()
        return super().handle_no_permission()

    def form_valid(self, form: DeleteAccountForm) -> HttpResponse:
        with transaction.atomic():
            delete_accounts(User.objects.filter(pk=self.request.user.pk))
            auth.logout(self.request)
        return self._say_deleted()

    def _say_deleted(self) -> HttpResponseRedirect:
        messages.success(self.request, _("Your account is deleted, with all that it held."))
        return HttpResponseRedirect(reverse("pages:home"))
