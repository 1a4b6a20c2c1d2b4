"""Signing in with a card, handing a shared device to the next person, and making a card account one's own."""

from copy import copy
from datetime import timedelta
from typing import Any
from urllib.parse import quote, unquote

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST
from django.views.generic import FormView

from core.accounts import cards
from core.accounts.credentials import code_already_made
from core.accounts.forms import SignUpForm
from core.accounts.middleware import sign_out_for_next_person
from core.accounts.models import NAME_TAKEN, Player, User
from core.accounts.pupils import CARD_COOKIE, had_card
from core.accounts.views.auth import secret_form_page, sign_in, sign_in_with_new_code
from core.accounts.visitor import SiteRequest, cookie_options
from core.guards.origin import allow_own_scripts, require_same_origin
from core.guards.views import RefusalFormMixin

_CODE_COOKIE = "card_code"


class CardForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("The code on your card"),
        max_length=500,  # it may be a whole link
        error_messages={"required": gettext_lazy("Type the code from your card.")},
        widget=forms.TextInput(
            {
                "class": "card-code",
                "autofocus": True,
                # Or the browser would offer it to the next person, or a keyboard would learn it.
                "autocomplete": "off",
                "autocorrect": "off",
                "spellcheck": "false",
                "autocapitalize": "characters",
            }
        ),
    )

    def clean_code(self) -> str:
        code = cards.tidy_code(self.cleaned_data["code"])
        if len(code) != cards.CODE_LENGTH:
            reason = _("A code has %(length)s letters and numbers, and you typed %(typed)s. Check your card.")
            raise forms.ValidationError(reason % {"length": cards.CODE_LENGTH, "typed": len(code)})
        if not cards.is_well_formed(code):
            raise forms.ValidationError(_("That is not quite right. Check each letter and number on your card."))
        return code


# Not Django's CSRF token, which every sign-in renews: this form may have been open since before the last pupil's turn.
@method_decorator([require_same_origin, allow_own_scripts], name="dispatch")
@secret_form_page
class CardView(RefusalFormMixin, FormView[CardForm]):
    request: SiteRequest
    template_name = "accounts/card.html"
    form_class = CardForm

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "code" in request.GET:
            return self._show_once(request.GET["code"])
        code = unquote(request.COOKIES.get(_CODE_COOKIE, ""))
        form = CardForm({"code": cards.in_groups(code)} if code else None)
        response = self.render_to_response(self.get_context_data(form=form))
        if code:
            response.delete_cookie(_CODE_COOKIE, path=request.path, samesite="Lax")
        return response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(had_card=had_card(self.request), **kwargs)

    def form_invalid(self, form: CardForm) -> HttpResponse:
        typed = self.request.POST.get("code", "")
        return self._show_once(typed) if cards.tidy_code(typed) else super().form_invalid(form)

    def _show_once(self, typed: str) -> HttpResponse:
        """A scanned or mistyped code travels in a cookie, so that Back cannot show it to the next person."""
        code = quote(cards.tidy_code(typed)[:100])
        response = redirect("accounts:card")
        response.set_cookie(_CODE_COOKIE, code, path=self.request.path, **cookie_options(timedelta(minutes=1)))
        return response

    def form_valid(self, form: CardForm) -> HttpResponse:
        pupil = cards.find_pupil(self.request, form.cleaned_data["code"])
        with transaction.atomic():
            cards.lock_card(pupil)
            sign_out_for_next_person(self.request)
            sign_in(self.request, pupil, shared=True)
        response = redirect("assignments:begin")
        response.set_cookie(CARD_COOKIE, "1", **cookie_options(None))
        return response


@require_same_origin  # the button is in every page's header, where a move's page has no room for a token
@require_POST
def not_you(request: SiteRequest) -> HttpResponse:
    has_password = request.visitor.user is not None and not request.visitor.is_pupil
    sign_out_for_next_person(request)
    way_in = "accounts:login" if has_password else "accounts:card"
    response = redirect("pages:home" if "as_guest" in request.POST else way_in)
    response.delete_cookie(CARD_COOKIE, samesite="Lax")
    return response


class KeepForm(SignUpForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {name: self.fields[name] for name in ("username", "password1", "password2")}
        self.initial["username"] = ""


@secret_form_page
class KeepView(RefusalFormMixin, FormView[KeepForm]):
    request: SiteRequest
    template_name = "accounts/keep.html"
    form_class = KeepForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if kept := self._kept_by_first_tap():
            return sign_in_with_new_code(self.request, kept, shared=True)
        user = self.request.visitor.user
        if user is None:
            return redirect_to_login(request.path)
        if not user.is_pupil:
            return redirect("accounts:settings")
        cards.check_may_keep(user)
        self.pupil = user
        return super().dispatch(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"instance": copy(self.pupil)}

    def form_valid(self, form: KeepForm) -> HttpResponse:
        chosen = form.save(commit=False)
        try:
            with transaction.atomic():
                Player.lock_account(chosen)
                if kept := self._kept_by_first_tap():
                    return sign_in_with_new_code(self.request, kept, shared=True)
                cards.keep_account(self.pupil, chosen.username, chosen.password)
                return sign_in_with_new_code(self.request, self.pupil, shared=True)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)

    def _kept_by_first_tap(self) -> User | None:
        """That tap ended the session which a second one carries."""
        data = self.request.POST
        user = User.objects.named(data["username"].strip()).first() if "username" in data else None
        is_copy = user and code_already_made(self.request, user) and user.check_password(data.get("password1", ""))
        return user if is_copy else None
