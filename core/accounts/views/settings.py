"""The pages where a player looks after their own account."""

from copy import copy
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from core.accounts.deletion import delete_accounts
from core.accounts.forms import ChangeNameForm, ChangePasswordForm, DeleteAccountForm, PrivacyForm
from core.accounts.models import NAME_TAKEN, Player, User
from core.accounts.views.base import AccountFormView, RequestFormMixin
from core.accounts.visibility import set_visibility
from core.accounts.visitor import AccountRequest
from core.forms import was_edited


@never_cache
@login_required
def overview(request: AccountRequest) -> HttpResponse:
    player = request.user.player
    if request.method != "POST":
        form = PrivacyForm(initial={"private": player.private})
        context = {"player": player, "form": form, "sends_mail": settings.SENDS_MAIL}
        return render(request, "accounts/overview.html", context)
    private = "private" in request.POST if was_edited(PrivacyForm(request.POST), "private") else player.private
    with transaction.atomic():
        set_visibility(Player.lock_account(request.user).id, private=private)
    messages.success(request, f"Your name is {'off' if private else 'on'} the public leaderboards.")
    return redirect("accounts:settings")


class ChangeNameView(AccountFormView):
    template_name = "accounts/change_name.html"
    form_class = ChangeNameForm
    success_message = "Your name is %(username)s. Use it when you sign in."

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


class ChangePasswordView(RequestFormMixin, AccountFormView, auth_views.PasswordChangeView):
    template_name = "accounts/change_password.html"
    form_class = ChangePasswordForm
    success_message = "Your password is changed, and your other devices are signed out."

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        """The password and the session that proves it change together, or a failure would sign the player out."""
        response = super().form_valid(form)
        self.request.session.save()
        return response


class DeleteAccountView(RequestFormMixin, AccountFormView):
    template_name = "accounts/delete.html"
    form_class = DeleteAccountForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(leagues=self.request.user.owned_leagues.order_by("name", "pk"), **kwargs)

    def form_valid(self, form: DeleteAccountForm) -> HttpResponse:
        with transaction.atomic():
            delete_accounts(User.objects.filter(pk=self.request.user.pk))
            auth.logout(self.request)
        messages.success(self.request, "Your account is deleted, with all that it held.")
        return redirect("pages:home")
