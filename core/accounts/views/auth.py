"""Signing up, in and out."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import views as auth_views
from django.contrib.auth.mixins import LoginRequiredMixin
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.views.generic import FormView, TemplateView

from core.accounts import ratelimits
from core.accounts.forms import SignInForm, SignUpForm
from core.accounts.login import sign_in
from core.accounts.models import NAME_TAKEN, User
from core.accounts.views.base import NextPageMixin, secret_form_page
from core.accounts.views.email import ask_to_confirm
from core.accounts.views.recovery import redirect_to_new_code
from core.accounts.visitor import SiteRequest, guest_id
from core.guards.decorators import allow_own_scripts
from core.guards.exceptions import RefusedError
from core.guards.ratelimits import client_network
from core.guards.views import RefusalFormMixin

_JUST_NOW = timedelta(minutes=1)


@secret_form_page
class SignUpView(NextPageMixin, RefusalFormMixin, FormView[SignUpForm]):
    request: SiteRequest
    template_name = "accounts/signup.html"
    form_class = SignUpForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST" and self.request.visitor.user:
            return HttpResponseRedirect(self.get_success_url())
        if not settings.SIGNUPS_OPEN:
            reason = "This site is not taking new accounts. Every puzzle can still be played as a guest."
            raise RefusedError(403, "Sign-ups are closed", reason)
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        ratelimits.SIGNUPS.consume(client_network(self.request))
        user = form.save(commit=False)
        user.first_browser = guest_id(self.request)
        try:
            with transaction.atomic():
                user.save()
                response = self._welcome(user, form)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)
        ask_to_confirm(self.request, user)
        return response

    def form_invalid(self, form: SignUpForm) -> HttpResponse:
        """A sign-up whose answer was lost is often typed again, and that account holds this browser's progress."""
        if form.errors.keys() == {"username"} and (user := self._just_made_here()):
            with ratelimits.limit_guesses(self.request, user.username):
                if not user.check_password(form.cleaned_data["password1"]):
                    raise RefusedError(409, "Already made", "This browser has just made that account. Sign in to it.")
            return self._welcome(user, form)
        return super().form_invalid(form)

    def _just_made_here(self) -> User | None:
        name, browser = self.request.POST.get("username", "").strip(), guest_id(self.request)
        if browser is None or self.request.visitor.user:
            return None
        since = timezone.now() - _JUST_NOW
        return User.objects.filter(username=name, first_browser=browser, date_joined__gt=since).first()

    def _welcome(self, user: User, form: SignUpForm) -> HttpResponse:
        sign_in(self.request, user, adopt=not form.cleaned_data["not_mine"])
        return redirect_to_new_code(user, self.get_success_url())


class SignInView(NextPageMixin, RefusalFormMixin, auth_views.LoginView):
    request: SiteRequest
    template_name = "accounts/login.html"
    form_class = SignInForm

    def form_valid(self, form: Any) -> HttpResponse:
        next_url = self.get_success_url()
        if sign_in(self.request, form.get_user(), adopt=not form.cleaned_data["not_mine"]):
            return HttpResponseRedirect(reverse("accounts:merged", query={"next": next_url}))
        return HttpResponseRedirect(next_url)


class MergedView(LoginRequiredMixin, NextPageMixin, TemplateView):
    """Shows what a sign-in changed. The next page cannot, because it may be a game, which shows no messages."""

    template_name = "accounts/merged.html"


@method_decorator(allow_own_scripts, name="dispatch")
class SignOutView(auth_views.LogoutView):
    """A GET asks first."""

    http_method_names = ["get", "post", "head", "options"]
    template_name = "accounts/logout.html"

    def get_redirect_url(self) -> str:
        """Always home, whatever `next` says."""
        return ""
