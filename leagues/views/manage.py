"""The teachers' forms. Only the owner chooses teachers, and hands the league over."""

import re
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.accounts.models import User
from core.accounts.visitor import AccountRequest
from core.guards.exceptions import RefusedError
from core.guards.origin import allow_own_scripts
from leagues.forms import LabelsForm, LanguageForm, RenameForm
from leagues.membership import (
    hand_over_league,
    invite_teacher,
    label_members,
    leave_league,
    set_class_language,
    set_teaching,
    switch_races,
    update_league,
)
from leagues.models import League, new_code
from leagues.views.access import LeagueFormView, check_owner, had_role, league_view


@method_decorator(allow_own_scripts, name="dispatch")
class ManageView(LeagueFormView):
    template_name = "leagues/manage.html"
    form_class = RenameForm

    def get_initial(self) -> dict[str, Any]:
        return {"name": self.league.name}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        memberships = self.league.memberships
        return super().get_context_data(
            colleagues=memberships.filter(teaches=True).by_name(),
            members=memberships.taught().without_cards().by_name(),
            heirs=self.league.possible_owners().active().by_name(),
            cards=self.league.card_accounts().count(),
            language_form=LanguageForm(initial={"language": self.league.language}),
            **kwargs,
        )

    def form_valid(self, form: RenameForm) -> HttpResponse:
        if form.has_changed():
            update_league(self.league, name=form.cleaned_data["name"])
            messages.success(self.request, _("It is renamed."))
        else:
            messages.info(self.request, _("Its name stays as it is."))
        return redirect("leagues:manage", self.league.slug)


class LabelsView(LeagueFormView):
    template_name = "leagues/labels.html"
    form_class = LabelsForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"league": self.league}

    def form_valid(self, form: LabelsForm) -> HttpResponse:
        label_members(self.league, form.changed_labels())
        messages.success(self.request, _("The labels are saved. Only teachers can see them."))
        return redirect("assignments:index", self.league.slug)


@require_POST
@league_view(as_teacher=True)
def races(request: HttpRequest, league: League) -> HttpResponse:
    on = _is_on(request)
    switch_races(league, on)
    messages.success(request, _("The race tables are on.") if on else _("The race tables are off."))
    return redirect("leagues:manage", league.slug)


@require_POST
@league_view(as_teacher=True)
def language(request: HttpRequest, league: League) -> HttpResponse:
    form = LanguageForm(request.POST)
    if "language" not in request.POST or not form.is_valid():
        raise RefusedError(400, _("Which language?"), _("Choose one of the languages in the list."))
    set_class_language(league, form.cleaned_data["language"])
    messages.success(request, _("The pupils’ language is saved."))
    return redirect("leagues:manage", league.slug)


@require_POST
@league_view(as_teacher=True)
def renew_invite(request: HttpRequest, league: League) -> HttpResponse:
    update_league(league, invite=new_code())
    messages.success(request, _("The old link has stopped working. Share the new one."))
    return redirect("leagues:manage", league.slug)


@require_POST
@league_view(as_owner=True)
def teacher_invite(request: HttpRequest, league: League) -> HttpResponse:
    if _is_on(request):
        invite_teacher(league)
        messages.success(request, _("Send your colleague the link under Teachers. It works once."))
    else:
        update_league(league, teacher_invite=None)
        messages.success(request, _("The link for a teacher has stopped working."))
    return redirect("leagues:manage", league.slug)


@require_POST
@league_view(as_owner=True)
def teachers(request: HttpRequest, league: League) -> HttpResponse:
    on = _is_on(request)
    if user := _chosen_account(request).filter(leagues=league).first():
        set_teaching(league, user, on)
        outcome = _("%(name)s is a teacher now.") if on else _("%(name)s is an ordinary member now.")
        messages.success(request, outcome % {"name": user})
    else:
        messages.warning(request, _("Nothing was changed, because there is no such member."))
    return redirect("leagues:manage", league.slug)


@league_view(as_teacher=True)
def remove_member(request: AccountRequest, league: League) -> HttpResponse:
    chosen = _chosen_account(request).exclude(pk=league.owner_id)
    member = league.memberships.filter(user__in=chosen).select_related("user").first()
    if member and member.teaches:
        check_owner(request, league)
    is_card = "card" in request.POST  # its page says so, as a second tap finds no account to ask
    if is_card and member and not member.user.is_pupil:
        messages.warning(request, _("Nothing was deleted, because that pupil has kept the account as their own."))
    elif request.method == "POST" and (is_card or chosen.filter(pupil_name="").exists()):
        if member:
            leave_league(league, member.user)
        # A second tap finds them gone. It must not name them, or any account's id would give away its name.
        if is_card:
            messages.success(request, _("That pupil’s account is deleted, and their card has stopped working."))
        else:
            messages.success(request, _("They are no longer a member. Renew the link if they should not come back."))
    elif member:
        return render(request, "leagues/remove_member.html", {"league": league, "member": member})
    else:
        # Back leads here after a removal, so this must not deny one.
        messages.info(request, _("That player is not among the members below."))
    return redirect("leagues:pupils" if is_card else "leagues:manage", league.slug)


@require_POST
@league_view()
def hand_over(request: AccountRequest, league: League) -> HttpResponse:
    heir = _chosen_account(request).filter(leagues=league).exclude(pk=request.user.pk).first()
    is_second_tap = heir == league.owner and had_role(request, league.slug, "owner")
    if not is_second_tap:
        check_owner(request, league)
        if heir is None:
            messages.warning(request, _("You are still the owner: there is no such member."))
            return redirect("leagues:manage", league.slug)
        hand_over_league(league, heir)
    messages.success(request, _("%(name)s is the owner now. You are still a member.") % {"name": heir})
    return redirect(league)


def _is_on(request: HttpRequest) -> bool:
    if request.POST.get("on") not in ("0", "1"):
        raise RefusedError(400, _("On or off?"), _("The field “on” has to be 1 or 0."))
    return request.POST["on"] == "1"


def _chosen_account(request: HttpRequest) -> QuerySet[User]:
    """The page sends "id:12", because a name may change while it is open. A script may send a name."""
    fields = request.POST if request.method == "POST" else request.GET
    chosen = fields.get("member", "")
    by_id = re.fullmatch(r"id:([0-9]{1,18})", chosen)
    return User.objects.filter(pk=by_id[1]) if by_id else User.objects.named(chosen)
