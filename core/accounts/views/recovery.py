"""Getting back into an account: by its recovery code, or by a mailed link."""

from typing import Any

from django.conf import settings
from django.contrib.auth import views as auth_views
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from core.accounts import ratelimits
from core.accounts.forms import ConfirmPasswordForm, NewPasswordForm, RecoverForm
from core.accounts.login import sign_in
from core.accounts.models import Player, User
from core.accounts.recovery_codes import renew_code
from core.accounts.reset_mail import ResetForm
from core.accounts.views.base import AccountFormView, NextPageMixin, RequestFormMixin
from core.accounts.visitor import SiteRequest, guest_id
from core.guards.exceptions import RefusedError
from core.guards.mixins import RefusalFormMixin
from core.guards.networks import client_network
from core.guards.origin import site_root

SESSION_CODE_KEY = "recovery_code"


def redirect_to_new_code(request: HttpRequest, user: User, next_url: str) -> HttpResponse:
    """The next page shows the code once. A redirect first, so that reloading sends no password again."""
    request.session[SESSION_CODE_KEY] = renew_code(user)
    return redirect(reverse("accounts:recovery_code", query={"next": next_url}))


@method_decorator(never_cache, name="dispatch")
class RecoveryCodeView(NextPageMixin, RequestFormMixin, AccountFormView):
    """Shows a code that was just made, or else offers to make a new one."""

    template_name = "accounts/new_code.html"
    form_class = ConfirmPasswordForm

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method == "GET" and (code := request.session.pop(SESSION_CODE_KEY, None)):
            return render(request, "accounts/code.html", {"code": code, "next": self.get_success_url()})
        return super().get(request, *args, **kwargs)

    def form_valid(self, form: ConfirmPasswordForm) -> HttpResponse:
        return redirect_to_new_code(self.request, self.request.user, self.get_success_url())


@method_decorator(sensitive_post_parameters(), name="dispatch")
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
            return redirect_to_new_code(self.request, user, self.get_success_url())


class PasswordResetView(RefusalFormMixin, auth_views.PasswordResetView):
    template_name = "accounts/reset.html"
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_mail.txt"
    form_class = ResetForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.SENDS_MAIL:
            return redirect("accounts:recover")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        ratelimits.RESETS.consume(client_network(self.request))
        self.extra_email_context = {"root": site_root(self.request)}
        return super().form_valid(form)

    def get_success_url(self) -> str:
        return f"{self.request.path}?sent"


class PasswordResetConfirmView(SuccessMessageMixin[Any], auth_views.PasswordResetConfirmView):
    template_name = "accounts/reset_link.html"
    form_class = NewPasswordForm
    success_url = reverse_lazy("accounts:login")
    success_message = "Your password is changed. Sign in with the new one."
