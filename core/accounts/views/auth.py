"""Signing up, in and out."""

from datetime import timedelta
from typing import Any

from django.contrib.auth import views as auth_views
from django.db import IntegrityError, transaction
from django.forms import CheckboxInput
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from core.accounts import ratelimits
from core.accounts.forms import SignInForm, SignUpForm
from core.accounts.login import sign_in
from core.accounts.models import NAME_TAKEN, User
from core.accounts.views.base import NextPageMixin
from core.accounts.views.recovery import redirect_to_new_code
from core.accounts.visitor import SiteRequest, guest_id
from core.guards.exceptions import RefusedError
from core.guards.mixins import RefusalFormMixin
from core.guards.networks import client_network
from core.guards.outage import read_or_default

_DOUBLE_CLICK = timedelta(minutes=1)


@method_decorator(sensitive_post_parameters(), name="dispatch")
class SignUpView(NextPageMixin, RefusalFormMixin, FormView[SignUpForm]):
    request: SiteRequest
    template_name = "accounts/signup.html"
    form_class = SignUpForm

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if self.request.visitor.user:
            return HttpResponseRedirect(self.get_success_url())
        return super().get(request, *args, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._answer_second_click() or super().post(request, *args, **kwargs)

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        ratelimits.SIGNUPS.consume(client_network(self.request))
        user = form.save(commit=False)
        user.first_browser = guest_id(self.request)
        try:
            with transaction.atomic():
                user.save()
                return self._welcome(user)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
            return self._answer_second_click() or self.form_invalid(form)

    def _welcome(self, user: User) -> HttpResponse:
        # Read without the form, which a second click does not get as far as.
        not_mine = CheckboxInput().value_from_datadict(self.request.POST, self.request.FILES, "not_mine")
        sign_in(self.request, user, adopt=not not_mine)
        return redirect_to_new_code(self.request, user, self.get_success_url())

    def _answer_second_click(self) -> HttpResponse | None:
        """After a double click the browser drops the first answer, and with it the account that holds its progress."""
        request = self.request
        name, browser = request.POST.get("username", "").strip(), guest_id(request)
        if browser is None or request.visitor.user:
            return None
        since = timezone.now() - _DOUBLE_CLICK
        just_made = User.objects.filter(username=name, first_browser=browser, date_joined__gt=since)
        user = read_or_default(None, just_made.first)
        if user is None:
            return None
        with ratelimits.limit_guesses(request, name):
            if not user.check_password(request.POST.get("password1", "")):
                raise RefusedError(409, "Already made", "This browser has just made that account. Sign in to it.")
        return self._welcome(user)


class SignInView(NextPageMixin, RefusalFormMixin, auth_views.LoginView):
    request: SiteRequest
    template_name = "accounts/login.html"
    form_class = SignInForm

    def form_valid(self, form: Any) -> HttpResponse:
        sign_in(self.request, form.get_user(), adopt=not form.cleaned_data["not_mine"])
        return HttpResponseRedirect(self.get_success_url())


class SignOutView(auth_views.LogoutView):
    """A GET asks first."""

    http_method_names = ["get", "post", "head", "options"]
    template_name = "accounts/logout.html"

    def get_redirect_url(self) -> str:
        """Always home, whatever `next` says."""
        return ""
