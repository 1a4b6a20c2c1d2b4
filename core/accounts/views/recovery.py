"""Making a recovery code, and getting back into an account with it."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.generic import FormView

from core.accounts import ratelimits
from core.accounts.forms import ConfirmPasswordForm, RecoverForm
from core.accounts.login import sign_in
from core.accounts.models import Player, User
from core.accounts.recovery_codes import is_current_code, renew_code
from core.accounts.views.base import AccountFormView, NextPageMixin, RequestFormMixin, secret_form_page
from core.accounts.visitor import SiteRequest, cookie_options, guest_id
from core.guards.exceptions import RefusedError

# A new code goes to its page in a cookie, so that the site never holds more than its hash.
_CODE_COOKIE = "recovery_code"
_CODE_COOKIE_AGE = timedelta(minutes=10)


def redirect_to_new_code(user: User, next_url: str) -> HttpResponse:
    """The next page shows the code once. A redirect first, so that reloading sends no password again."""
    response = redirect(reverse("accounts:recovery_code", query={"next": next_url}))
    code_page = reverse("accounts:recovery_code")
    response.set_cookie(_CODE_COOKIE, renew_code(user), path=code_page, **cookie_options(_CODE_COOKIE_AGE))
    return response


class RecoveryCodeView(NextPageMixin, RequestFormMixin, AccountFormView):
    """Shows a code that was just made, or else offers to make a new one."""

    template_name = "accounts/new_code.html"
    form_class = ConfirmPasswordForm

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        code = request.COOKIES.get(_CODE_COOKIE)
        if request.method != "GET" or not code:
            return super().get(request, *args, **kwargs)
        response: HttpResponse
        if is_current_code(self.request.user, code):
            response = render(request, "accounts/code.html", {"code": code, "next": self.get_success_url()})
        else:
            response = self.render_to_response(self.get_context_data(replaced=True))
        response.delete_cookie(_CODE_COOKIE, path=request.path, samesite="Lax")
        return response

    def form_valid(self, form: ConfirmPasswordForm) -> HttpResponse:
        return redirect_to_new_code(self.request.user, self.get_success_url())


@secret_form_page
class RecoverView(NextPageMixin, RequestFormMixin, FormView[RecoverForm]):
    request: SiteRequest
    template_name = "accounts/recover.html"
    form_class = RecoverForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_mail=settings.SENDS_MAIL, **kwargs)

    def form_valid(self, form: RecoverForm) -> HttpResponse:
        user = form.user
        user.set_password(form.cleaned_data["new_password1"])
        with transaction.atomic():
            # Players before users, as everywhere else.
            for player in filter(None, (guest_id(self.request), user.player.id)):
                Player.lock_existing(pk=player)
            # Conditional, so that two requests cannot both spend one code.
            if not User.objects.filter(pk=user.pk, recovery=user.recovery).update(password=user.password, recovery=""):
                raise RefusedError(409, "Already used", "That code has just been used.")
            sign_in(self.request, user, adopt=not form.cleaned_data["not_mine"])
            ratelimits.forget_guesses(self.request, user.username)
            return redirect_to_new_code(user, self.get_success_url())
