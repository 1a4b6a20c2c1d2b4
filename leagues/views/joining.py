"""Making, joining and leaving a league."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.generic import FormView

from core import clock
from core.accounts.visitor import AccountRequest
from core.guards.views import RefusalFormMixin
from core.submissions.models import create_once
from leagues.forms import LeagueForm
from leagues.membership import (
    check_not_pupil,
    create_league,
    delete_league,
    join_league,
    leave_league,
)
from leagues.models import League
from leagues.rankings import own_leagues
from leagues.views.access import had_role, league_view, render_league

# What each answer makes of `Player.private`. A name that is public already stays, so an old page reveals none.
_NAME_CHOICES = {"hide": True, "show": False, "stay": None}


@method_decorator(never_cache, name="dispatch")
class LeagueListView(RefusalFormMixin, FormView[LeagueForm]):
    """An account's leagues as they stand today, and the form that makes one. A guest is told what they are."""

    request: AccountRequest
    template_name = "leagues/index.html"
    form_class = LeagueForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            if request.user.is_pupil and (own := request.user.leagues.first()):
                return redirect(own)
            return super().dispatch(request, *args, **kwargs)
        return redirect_to_login(request.path) if request.method == "POST" else render(request, self.template_name)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        user = self.request.user
        classes = user.leagues.filter(closed=False, races=False).by_name()
        return super().get_context_data(leagues=own_leagues(user, clock.today()), without_races=classes, **kwargs)

    def form_valid(self, form: LeagueForm) -> HttpResponse:
        name = form.cleaned_data["name"]
        return redirect(create_once(self.request, League, lambda: create_league(self.request.user, name)))


@never_cache
def join(request: HttpRequest, invite: str) -> HttpResponse:
    user, league = request.user, League.objects.inviting(invite).select_related("owner").first()
    if league is None:
        # A teacher's link is used up by the first of two taps.
        if user.is_authenticated and (joined := user.leagues.filter(slug=request.POST.get("league", "")).first()):
            return redirect(joined)
        raise Http404(_("That invitation is not valid any more. Ask whoever sent it for a new link."))
    as_teacher = invite == league.teacher_invite
    if user.is_authenticated:
        has_joined = league.is_taught_by(user) if as_teacher else league.members.filter(pk=user.pk).exists()
        if has_joined:
            return redirect(league)
        check_not_pupil(user)
        if request.method == "POST":
            unanswered = True if league.is_class and not as_teacher else None
            join_league(league, user, invite, _NAME_CHOICES.get(request.POST.get("public_name", ""), unanswered))
            return redirect(league)
    return render(request, "leagues/join.html", {"league": league, "as_teacher": as_teacher})


def leave(request: HttpRequest, slug: str) -> HttpResponseBase:
    """For the owner, leaving deletes the league."""
    try:
        return _leave(request, slug)
    except Http404:
        # A second tap finds the league, or its member, gone already.
        role, league = request.POST.get("as", ""), League.objects.filter(slug=slug)
        remaining = league if role == "owner" else league.filter(members=request.user.pk)
        if not had_role(request, slug, role) or remaining.exists():
            raise
        return _after_leaving(request, deleted=role == "owner")


@league_view()
def _leave(request: AccountRequest, league: League) -> HttpResponse:
    owns = league.owner_id == request.user.pk
    check_not_pupil(request.user)
    if request.method != "POST":
        return render_league(request, "leagues/leave.html", league, {})
    # The page that asked may be older than a hand-over, and must do only what it offered.
    if owns != (request.POST.get("as") == "owner"):
        if owns:
            messages.warning(request, _("It was handed over to you meanwhile, so you have not left it."))
        else:
            warning = _("%(name)s is the owner now, so it is not deleted. You are still in it.")
            messages.warning(request, warning % {"name": league.owner})
        return redirect(league)
    if not owns:
        leave_league(league, request.user)
    elif not delete_league(league, request.POST.get("fingerprint")):
        messages.warning(
            request, _("Nothing was deleted, because it has changed since that page was opened. Read this.")
        )
        return redirect("leagues:leave", league.slug)
    return _after_leaving(request, deleted=owns)


def _after_leaving(request: HttpRequest, deleted: bool) -> HttpResponse:
    if "class" in request.POST:  # its page says so, as nothing may be left to ask
        messages.success(request, _("The class is deleted.") if deleted else _("You have left the class."))
    else:
        messages.success(request, _("The league is deleted.") if deleted else _("You have left the league."))
    return redirect("leagues:index")
