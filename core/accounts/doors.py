"""The pages that lead into an account, and out of it."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.views import PasswordResetConfirmView
from django.db import IntegrityError, transaction
from django.forms import CheckboxInput
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.views.decorators.debug import sensitive_post_parameters

from core.accounts import ratelimits, recovery
from core.accounts.forms import NewPasswordForm, RecoverForm, ResetForm, SignInForm, SignUpForm
from core.accounts.login import sign_in
from core.accounts.models import NAME_TAKEN, Player, User
from core.accounts.visitor import SiteRequest, guest_id
from core.guards.exceptions import RefusedError
from core.guards.forms import form_page, posted
from core.guards.origin import site_root
from core.guards.outage import read_or_default
from core.guards.ratelimits import client_network

CODE_KEY = "recovery_code"
_DOUBLE_CLICK = timedelta(minutes=1)


@sensitive_post_parameters()
def signup(request: SiteRequest) -> HttpResponse:
    def create(form: SignUpForm) -> HttpResponse | None:
        ratelimits.SIGNUPS.consume(client_network(request))
        user = form.save(commit=False)
        user.first_browser = guest_id(request)
        try:
            with transaction.atomic():
                user.save()
                return _welcome(request, user)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
            return _clicked_twice(request)

    if request.method != "POST" and request.visitor.user:
        return HttpResponseRedirect(next_page(request))
    if request.method == "POST" and (response := _clicked_twice(request)):
        return response
    return form_page(request, "accounts/signup.html", SignUpForm(posted(request)), create, **_onward(request))


@sensitive_post_parameters()
def login(request: SiteRequest) -> HttpResponse:
    def enter(form: SignInForm) -> HttpResponse:
        sign_in(request, form.get_user(), adopt=not form.cleaned_data["not_mine"])
        return HttpResponseRedirect(next_page(request))

    return form_page(request, "accounts/login.html", SignInForm(request, posted(request)), enter, **_onward(request))


def logout(request: SiteRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/logout.html")
    auth.logout(request)
    return redirect("/")


@sensitive_post_parameters()
def recover(request: SiteRequest) -> HttpResponse:
    def enter(form: RecoverForm) -> HttpResponse:
        user = form.user
        user.set_password(form.cleaned_data["new_password1"])
        with transaction.atomic():
            # Players before users, as everywhere else.
            for player in filter(None, (guest_id(request), user.player.id)):
                Player.lock_existing(pk=player)
            # Conditional, so that two requests cannot both spend one code.
            if not User.objects.filter(pk=user.pk, recovery=user.recovery).update(password=user.password, recovery=""):
                raise RefusedError(409, "Already used", "That code has just been used.")
            return _welcome(request, user)

    form = RecoverForm(request, posted(request))
    return form_page(request, "accounts/recover.html", form, enter, sends_mail=settings.SENDS_MAIL, **_onward(request))


def reset(request: SiteRequest) -> HttpResponse:
    def send(form: ResetForm) -> HttpResponse:
        ratelimits.RESETS.consume(client_network(request))
        recovery.mail_reset_links(form.cleaned_data["email"], site_root(request))
        return redirect("/account/reset?sent")

    if not settings.SENDS_MAIL:
        return redirect("/account/recover")
    return form_page(request, "accounts/reset.html", ResetForm(posted(request)), send, sent="sent" in request.GET)


class ResetLinkView(PasswordResetConfirmView):
    template_name = "accounts/reset_link.html"
    form_class = NewPasswordForm
    success_url = "/account/login"

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, "Your password is changed. Sign in with the new one.")
        return super().form_valid(form)


def show_code(request: SiteRequest, code: str) -> HttpResponse:
    """The next page shows the code once. A redirect first, so that reloading sends no password again."""
    request.session[CODE_KEY] = code
    return redirect("/account/code?" + urlencode({"next": next_page(request)}))


def next_page(request: SiteRequest) -> str:
    target = request.POST.get("next") or request.GET.get("next", "")
    on_site = url_has_allowed_host_and_scheme(target, {request.get_host()}, request.is_secure())
    return target if on_site and target.isprintable() and len(target) < 2000 else settings.LOGIN_REDIRECT_URL


def _welcome(request: SiteRequest, user: User) -> HttpResponse:
    sign_in(request, user, adopt=not CheckboxInput().value_from_datadict(request.POST, request.FILES, "not_mine"))
    return show_code(request, recovery.renew_code(user))


def _clicked_twice(request: SiteRequest) -> HttpResponse | None:
    """After a double click the browser drops the first answer, and with it the account that holds its progress."""
    name, browser = request.POST.get("username", "").strip(), guest_id(request)
    just_made = User.objects.filter(
        username=name, first_browser=browser, date_joined__gt=timezone.now() - _DOUBLE_CLICK
    )
    user = read_or_default(None, just_made.first) if browser and not request.visitor.user else None
    if user is None:
        return None
    with ratelimits.limit_guesses(request, name):
        if not user.check_password(request.POST.get("password1", "")):
            raise RefusedError(409, "Already made", "This browser has just made that account. Sign in to it.")
    return _welcome(request, user)


def _onward(request: SiteRequest) -> dict[str, Any]:
    return {"next": next_page(request)}
