"""Signing up, in and out, and where each of those leads."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe
from django.views.generic import FormView
from django.views.generic.base import ContextMixin

from core.accounts.credentials import code_already_made, limit_guesses, renew_code
from core.accounts.forms import SignInForm, SignUpForm
from core.accounts.mail import ask_to_confirm
from core.accounts.merge import merge_guest
from core.accounts.models import NAME_TAKEN, Player, User
from core.accounts.names import fold_name
from core.accounts.visitor import (
    SESSION_FORMER_GUEST_KEY,
    SiteRequest,
    cookie_options,
    guest_id,
    issue_guest_cookie,
)
from core.guards.exceptions import RefusedError
from core.guards.models import RateLimit
from core.guards.origin import allow_own_scripts, client_network, foreign_request_refusal, is_same_origin, own_origin
from core.guards.views import RefusalFormMixin
from core.signals import signed_up
from core.text import shorten

CODE_COOKIE = "recovery_code"
_CODE_COOKIE_AGE = timedelta(minutes=10)
_LONGEST_NEXT = 2000
_SIGNUPS = RateLimit(
    "signups", gettext_lazy("There have been too many sign-ups from your network."), "SIGNUPS_PER_HOUR"
)
_JUST_NOW = timedelta(minutes=1)
_MOST_NOTICES = 4  # they travel in a cookie

# Without `no-store`, Back would bring the page up again after a sign-out, with any password still in it.
secret_form_page = method_decorator([never_cache, sensitive_post_parameters()], name="dispatch")


def next_page_url(request: HttpRequest) -> str:
    """`next`, if that is a page of this site which a redirect can name, or else the player's own page."""
    url = request.POST.get("next", request.GET.get("next", ""))
    is_ours = url_has_allowed_host_and_scheme(url, request.get_host(), require_https=request.is_secure())
    return url if is_ours and url.isprintable() and len(url) < _LONGEST_NEXT else reverse(settings.LOGIN_REDIRECT_URL)


def redirect_to_code(request: HttpRequest, code: str) -> HttpResponse:
    """The next page shows a new recovery code once. A redirect first, so that reloading sends no password again."""
    response = redirect(reverse("accounts:recovery_code", query={"next": next_page_url(request)}))
    # In a cookie, so that the site never holds more than its hash.
    response.set_cookie(CODE_COOKIE, code, path=reverse("accounts:recovery_code"), **cookie_options(_CODE_COOKIE_AGE))
    return response


class NextPageMixin(ContextMixin):
    """Keeps `next` in the form, and goes on to it afterwards."""

    request: Any

    def get_success_url(self) -> str:
        return next_page_url(self.request)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"next": next_page_url(self.request)}


class RequestFormMixin(RefusalFormMixin):
    """For a form that checks a secret. It needs the request, to count a guess against the right network."""

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}


def sign_in(request: SiteRequest, user: User, shared: bool) -> bool:
    """Returns whether it left messages about what the merge changed.

    On a shared device the guest's progress is not adopted. It stays under its cookie, for its owner to find.
    """
    guest = None if shared else guest_id(request)
    with transaction.atomic():
        # Not `Player.lock`, which refuses a guest who has just signed in: the first answer may have been lost.
        adopted = Player.objects.select_for_update().get_or_create(id=guest)[0] if guest else None
        account = Player.lock_account(user)
        notices = merge_guest(adopted, account) if adopted else []
        auth.login(request, user)
        request.session.set_shared(shared)
        if guest:
            request.session[SESSION_FORMER_GUEST_KEY] = guest.hex
        request.session.save()
    if guest:
        issue_guest_cookie(request)
    for notice in notices[:_MOST_NOTICES]:
        messages.info(request, notice)
    if others := len(notices[_MOST_NOTICES:]):
        summary = ngettext(
            "The same rules made %(count)s more change to your results.",
            "The same rules made %(count)s more changes to your results.",
            others,
        )
        messages.info(request, summary % {"count": others})
    return bool(notices)


def sign_in_with_new_code(request: SiteRequest, user: User, shared: bool) -> HttpResponse:
    sign_in(request, user, shared)
    return redirect_to_code(request, renew_code(request, user))


@secret_form_page
class SignUpView(NextPageMixin, RefusalFormMixin, FormView[SignUpForm]):
    request: SiteRequest
    template_name = "accounts/signup.html"
    form_class = SignUpForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST" and self.request.visitor.user:
            return HttpResponseRedirect(self.get_success_url())
        if not settings.SIGNUPS_OPEN:
            reason = _("This site is not taking new accounts. Every puzzle can still be played as a guest.")
            raise RefusedError(403, _("Sign-ups are closed"), reason)
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        _SIGNUPS.consume(client_network(self.request))
        user = form.save(commit=False)
        user.first_browser = guest_id(self.request)
        try:
            with transaction.atomic():
                user.save()
                signed_up.send(User, user=user, next_url=self.get_success_url())
                response = sign_in_with_new_code(self.request, user, shared=form.cleaned_data["not_mine"])
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)
        ask_to_confirm(self.request, user)
        return response

    def form_invalid(self, form: SignUpForm) -> HttpResponse:
        """A sign-up whose answer was lost is sent or typed again, and that account holds this browser's progress."""
        if form.errors.keys() == {"username"} and (user := self._just_made_here()):
            with limit_guesses(self.request, user.username):
                if not user.check_password(form.cleaned_data["password1"]):
                    raise RefusedError(
                        409, _("Already made"), _("This browser has just made that account. Sign in to it.")
                    )
            response = sign_in_with_new_code(self.request, user, shared=form.cleaned_data["not_mine"])
            ask_to_confirm(self.request, user)
            return response
        return super().form_invalid(form)

    def _just_made_here(self) -> User | None:
        name, browser = self.request.POST.get("username", "").strip(), guest_id(self.request)
        if browser is None or self.request.visitor.user:
            return None
        since = timezone.now() - _JUST_NOW
        return User.objects.named(name).filter(first_browser=browser, date_joined__gt=since).first()


@secret_form_page
class SignInView(NextPageMixin, RequestFormMixin, FormView[SignInForm]):
    request: SiteRequest
    template_name = "accounts/login.html"
    form_class = SignInForm

    def form_valid(self, form: SignInForm) -> HttpResponse:
        next_url = self.get_success_url()
        if sign_in(self.request, form.get_user(), shared=form.cleaned_data["not_mine"]):
            return HttpResponseRedirect(reverse("accounts:merged", query={"next": next_url}))
        return HttpResponseRedirect(next_url)


@login_required
@require_safe
def merged(request: HttpRequest) -> HttpResponse:
    """Shows what a sign-in changed. The next page cannot, because it may be a game, which shows no messages."""
    return render(request, "accounts/merged.html", {"next": next_page_url(request)})


@allow_own_scripts
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def sign_out(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/logout.html")
    auth.logout(request)
    return redirect(settings.LOGOUT_REDIRECT_URL)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Says why a form failed Django's CSRF check."""
    names_a_source = "Origin" in request.headers or "Sec-Fetch-Site" in request.headers
    if names_a_source and not is_same_origin(request, "Origin"):
        return foreign_request_refusal(request).response()
    origin = request.headers.get("Origin")
    if origin and origin not in (own_origin(request), settings.SITE_URL):
        cause = _(
            "That form came from %(origin)s, and the site thinks that it is %(own)s. "
            "Its operator has to set SITE_URL to the public address, and have any proxy pass the Host header on."
        ) % {"origin": shorten(origin, 80), "own": own_origin(request)}
        return RefusedError(403, _("The site is set up wrongly"), cause).response()
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        cause = _("This form needs cookies, and your browser sent none. Allow them, then open the form again.")
        return RefusedError(403, _("Cookies are needed"), cause, retry_url=_form_url(request)).response()
    # Signing in renews the token, which outdates the forms in other tabs, and a second tap on the same one.
    user = request.user
    if not user.is_authenticated:
        cause = _("That form is from an earlier visit or sign-in, so it was not taken. Nothing was changed.")
    elif code := code_already_made(request, user):
        return redirect_to_code(request, code)
    elif _signs_in_as(request, user.username):
        return redirect(next_page_url(request))
    else:
        cause = _("You signed in as %(name)s after that form was opened, so it was not taken. Nothing was changed.")
        cause %= {"name": user}
    return RefusedError(403, _("That form is out of date"), cause, retry_url=_form_url(request)).response()


def _signs_in_as(request: HttpRequest, name: str) -> bool:
    is_sign_in = request.path in (reverse("accounts:login"), reverse("admin:login"))
    return is_sign_in and fold_name(request.POST.get("username", "").strip()) == fold_name(name)


def _form_url(request: HttpRequest) -> str:
    """The page that the form was on, which need not be where it was sent."""
    referer = request.headers.get("Referer", "")
    return referer if referer.startswith(f"{own_origin(request)}/") else request.get_full_path()
