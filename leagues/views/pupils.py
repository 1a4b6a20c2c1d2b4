"""Making a class, its register, and its pupils' cards."""

from typing import Any

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django.views.generic import FormView

from core.accounts.cards import allow_keeping, pupils_made_by_copy
from core.accounts.models import User, delete_accounts
from core.accounts.visitor import AccountRequest
from core.guards.exceptions import RefusedError
from core.guards.origin import allow_own_scripts, site_root
from core.guards.views import RefusalFormMixin
from core.text import sort_key
from leagues.forms import ClassForm, RenamePupilForm, RosterForm
from leagues.membership import check_not_pupil
from leagues.models import League
from leagues.pupils import (
    Cards,
    add_pupils,
    card_stamp,
    create_class,
    out_of_date,
    real_names,
    rename_pupil,
    replace_cards,
)
from leagues.views.access import LeagueFormView, league_view, render_league

require_form = require_http_methods(["GET", "HEAD", "POST"])


@method_decorator([allow_own_scripts, never_cache, login_required], name="dispatch")
class NewClassView(RefusalFormMixin, FormView[ClassForm]):
    request: AccountRequest
    template_name = "leagues/roster.html"
    form_class = ClassForm

    def get_form_kwargs(self) -> dict[str, Any]:
        check_not_pupil(self.request.user)
        return super().get_form_kwargs()

    def form_valid(self, form: ClassForm) -> HttpResponse:
        if not form.reading.is_plain:
            return _ask_to_check(self, form)
        data = form.cleaned_data
        fields = {"time_zone": data["zone"], "language": data["language"]}
        return _show_cards(self.request, *create_class(self.request, data["name"], form.pupil_names, **fields))


@method_decorator(allow_own_scripts, name="dispatch")
class RegisterView(LeagueFormView):
    form_class = RosterForm

    def get_template_names(self) -> list[str]:
        return ["leagues/roster.html" if self.request.method == "POST" else "leagues/pupils.html"]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        if self.request.method != "POST":
            members = self.league.memberships.taught().by_name()
            pupils = [each.user for each in members if each.user.is_pupil]
            kwargs |= {
                "members": members,
                "has_cards": bool(pupils),
                "made_cards": any(pupil.made_by_id == self.request.user.pk for pupil in pupils),
                "shows_invite": True,
            }
        return super().get_context_data(**kwargs)

    def form_valid(self, form: RosterForm) -> HttpResponse:
        request, league = self.request, self.league
        classmates = real_names(league.memberships.all())  # first, in case a first tap is adding them just now
        # After Back, the list was checked against a class that did not yet have these pupils.
        is_checked = form.is_checked and request.POST.get("fingerprint") == league.fingerprint()
        if not (is_checked or pupils_made_by_copy(request, request.user, form.pupil_names).exists()):
            form.leave_out(classmates)
        if form.known or not form.reading.is_plain:
            return _ask_to_check(self, form)
        return _show_cards(request, league, add_pupils(request, league, form.pupil_names))


def _ask_to_check(view: RefusalFormMixin, form: RosterForm) -> HttpResponse:
    form.show_reading()
    return view.render_to_response(view.get_context_data(form=form, reading=form.reading))


def _show_cards(request: AccountRequest, league: League, cards: Cards) -> HttpResponse:
    """In answer to the POST itself, because the codes are stored nowhere that a redirect could read."""
    address = site_root(request) + reverse("accounts:card")
    shown = [(pupil, code, _qr_code(f"{address}?code={code}")) for pupil, code in cards]
    context = {"cards": shown, "address": address.removeprefix("https://")}
    return render_league(request, "leagues/cards.html", league, context)


def _qr_code(link: str) -> SafeString:
    return SafeString(segno.make_qr(link, error="m").svg_inline(omitsize=True, svgclass=None, lineclass=None))


def _pupils_by_name(league: League, **lookup: Any) -> list[User]:
    return sorted(league.card_accounts().filter(**lookup), key=lambda pupil: sort_key(pupil.pupil_name))


def _find_pupil(league: League, pk: int, **lookup: Any) -> User:
    if pupil := league.card_accounts().filter(pk=pk, **lookup).first():
        return pupil
    raise Http404(_("You have no such pupil with a card. They may have been deleted, or have kept their account."))


@require_form
@allow_own_scripts
@league_view(as_teacher=True)
def new_cards(request: AccountRequest, league: League) -> HttpResponse:
    sent = {stamp.partition("-")[0]: stamp for stamp in request.POST.getlist("card")}
    refusal = None
    if sent:
        chosen = [pupil for pupil in _pupils_by_name(league, made_by=request.user) if str(pupil.pk) in sent]
        try:
            if len(chosen) < len(sent):
                raise out_of_date()
            return _show_cards(request, league, replace_cards(request, {each: sent[str(each.pk)] for each in chosen}))
        except RefusedError as error:
            refusal = error
    choices = [(pupil, card_stamp(pupil)) for pupil in _pupils_by_name(league, made_by=request.user)]
    tick = request.GET.get("tick") if request.method != "POST" else None
    context = {"choices": choices, "tick": tick, "ticked": list(sent.values()), "refusal": refusal}
    page = render_league(request, "leagues/new_cards.html", league, context)
    return refusal.apply_to(page) if refusal else page


class PupilView(LeagueFormView):
    template_name = "leagues/pupil.html"
    form_class = RenamePupilForm

    def get_initial(self) -> dict[str, Any]:
        self.pupil = _find_pupil(self.league, self.kwargs["pupil"])
        return {"name": self.pupil.pupil_name}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        maker = self.pupil.made_by
        has_maker = maker is not None and self.league.is_taught_by(maker)
        return context | {"pupil": self.pupil, "stamp": card_stamp(self.pupil), "has_maker": has_maker}

    def form_valid(self, form: RenamePupilForm) -> HttpResponse:
        if form.has_changed():
            rename_pupil(self.league, self.pupil, form.cleaned_data["name"])
        messages.success(self.request, _("The name is saved. Their card works as before."))
        return redirect("leagues:pupils", self.league.slug)


@require_POST
@league_view(as_teacher=True)
def keep_pupil(request: AccountRequest, league: League, pupil: int) -> HttpResponse:
    allowed = request.POST.get("on") == "1"
    allow_keeping(_find_pupil(league, pupil, made_by=request.user), allowed)
    messages.success(
        request, _("They may keep the account now.") if allowed else _("The account stays with the class.")
    )
    return redirect("leagues:pupil", league.slug, pupil)


@require_form
@league_view(as_teacher=True, even_closed=True)
def delete_pupils(request: AccountRequest, league: League) -> HttpResponse:
    """Only those whom the page listed, so that an old one spares whoever was added since."""
    pupils = _pupils_by_name(league)
    if request.method != "POST":
        return render_league(request, "leagues/delete_pupils.html", league, {"pupils": pupils})
    if listed := request.POST.get("pupils", "").split():
        delete_accounts(league.card_accounts().filter(pk__in=[each.pk for each in pupils if str(each.pk) in listed]))
        messages.success(request, _("Those pupils’ accounts are deleted, and their cards have stopped working."))
    return redirect("leagues:index") if league.closed else redirect("leagues:pupils", league.slug)
