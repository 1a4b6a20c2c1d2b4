"""A league's pages: who may open them, joining and leaving, the members' tables, and the owner's forms."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.core.signing import Signer
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.generic import FormView

from core import clock
from core.accounts.models import User
from core.accounts.visitor import AccountRequest
from core.daily.days import day_in, earlier_and_later
from core.daily.game import daily_game_or_404, daily_games
from core.guards.exceptions import RefusedError
from core.guards.origin import View, allow_own_scripts
from core.guards.views import RefusalFormMixin
from core.submissions.models import create_once
from leagues.forms import LabelsForm, LeagueForm, RenameForm
from leagues.membership import (
    create_league,
    delete_league,
    hand_over_league,
    join_league,
    label_members,
    leave_league,
    switch_races,
    update_league,
)
from leagues.models import League, new_code
from leagues.rankings import DayEntries, member_names, own_leagues, rank_campaign, street_of, week_grid, weekdays
from leagues.winners import first_open_week, judge_weeks, rank_winners, won_weeks


def league_view(as_owner: bool = False, with_races: bool = False) -> Callable[[View], View]:
    """Decides who may see or change a league, and gives the view the `league` in place of its slug."""

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def checked(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                # Before any lookup, so that the answer is the same whether or not there is such a league.
                is_page = request.method in ("GET", "HEAD")
                return redirect_to_login(request.get_full_path() if is_page else reverse("leagues:detail", args=[slug]))
            league = request.user.leagues.filter(slug=slug).select_related("owner").first()
            if league is None:
                raise Http404("There is no such league, or you are not in it.")
            if league.closed:
                raise Http404("A curator has closed this league.")
            if as_owner:
                check_owner(request, league)
            if with_races and not league.races:
                return redirect("assignments:index", slug)
            return view(request, league=league, **kwargs)

        return checked

    return decorate


def check_owner(request: HttpRequest, league: League) -> None:
    if league.owner_id != request.user.pk:
        raise Http404(f"That is for the league’s owner, who is {league.owner}.")


def league_context(request: HttpRequest, league: League) -> dict[str, Any]:
    """For a template that extends leagues/base.html."""
    owns = league.owner_id == request.user.pk
    signed_role = _signed_role(request, league.slug, "owner" if owns else "member")
    return {"league": league, "owns": owns, "signed_role": signed_role, "today": clock.today()}


def render_league(request: HttpRequest, template: str, league: League, context: dict[str, Any]) -> HttpResponse:
    return render(request, template, league_context(request, league) | context)


def _signed_role(request: HttpRequest, slug: str, role: str) -> str:
    """A form that gives up a role carries this, so that its second tap can be told from an outsider's POST."""
    return Signer(salt="league role").signature(f"{slug} {request.user.pk} {role}")


def _had_role(request: HttpRequest, slug: str, role: str) -> bool:
    return request.POST.get("signed_role") == _signed_role(request, slug, role)


class LeagueFormView(RefusalFormMixin, FormView[Any]):
    """To be decorated with `league_view`."""

    request: AccountRequest

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.league: League = kwargs["league"]
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**league_context(self.request, self.league), **kwargs)


@method_decorator(never_cache, name="dispatch")
class LeagueListView(RefusalFormMixin, FormView[LeagueForm]):
    """An account's leagues as they stand today, and the form that makes one. A guest is told what they are."""

    request: AccountRequest
    template_name = "leagues/index.html"
    form_class = LeagueForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            return super().dispatch(request, *args, **kwargs)
        return redirect_to_login(request.path) if request.method == "POST" else render(request, self.template_name)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        user = self.request.user
        classes = user.leagues.filter(closed=False, races=False).order_by("name", "pk")
        return super().get_context_data(leagues=own_leagues(user, clock.today()), without_races=classes, **kwargs)

    def form_valid(self, form: LeagueForm) -> HttpResponse:
        name = form.cleaned_data["name"]
        return redirect(create_once(self.request, League, lambda: create_league(self.request.user, name)))


@never_cache
def join(request: HttpRequest, invite: str) -> HttpResponse:
    league = League.objects.filter(invite=invite, closed=False).first()
    if league is None:
        raise Http404("That invitation is not valid any more. Ask the league’s owner for a new link.")
    user = request.user
    if user.is_authenticated and request.method == "POST":
        join_league(league, user)
    if user.is_authenticated and league.members.filter(pk=user.pk).exists():
        return redirect(league)
    return render(request, "leagues/join.html", {"league": league})


def leave(request: HttpRequest, slug: str) -> HttpResponseBase:
    """For the owner, leaving deletes the league."""
    try:
        return _leave(request, slug)
    except Http404:
        # A second tap finds the league, or its member, gone already.
        role, league = request.POST.get("as", ""), League.objects.filter(slug=slug)
        remaining = league if role == "owner" else league.filter(members=request.user.pk)
        if not _had_role(request, slug, role) or remaining.exists():
            raise
        return _after_leaving(request, deleted=role == "owner")


@league_view()
def _leave(request: AccountRequest, league: League) -> HttpResponse:
    owns = league.owner_id == request.user.pk
    if request.method != "POST":
        return render_league(request, "leagues/leave.html", league, {})
    # The page that asked may be older than a hand-over, and must do only what it offered.
    if owns != (request.POST.get("as") == "owner"):
        if owns:
            messages.warning(request, "The league was handed over to you meanwhile, so you have not left it.")
        else:
            messages.warning(request, f"{league.owner} owns the league now, so it is not deleted. You are still in it.")
        return redirect(league)
    if owns:
        delete_league(league)
    else:
        leave_league(league, request.user)
    return _after_leaving(request, deleted=owns)


def _after_leaving(request: HttpRequest, deleted: bool) -> HttpResponse:
    messages.success(request, "The league is deleted." if deleted else "You have left the league.")
    return redirect("leagues:index")


@allow_own_scripts
@require_safe
@league_view(with_races=True)
def week(request: AccountRequest, league: League, when: str = "") -> HttpResponse:
    day = day_in(when) if when else clock.today()
    monday, memberships = clock.monday(day), league.memberships.in_week_of(day)
    earlier, later = earlier_and_later(monday, clock.sunday(day), since=league.made.date())
    judge_weeks(league)
    # This week has no winner yet, so it shows last week's.
    won = won_weeks(league.wins.filter(week=monday if later else monday - 7 * clock.DAY))
    grid = week_grid(memberships, day, request.user.username)
    context = {
        "days": weekdays(day),
        "grid": grid,
        "street": street_of(grid),
        "shows_invite": league.owner_id == request.user.pk,
        "won": won[0] if won else None,
        "is_over": monday < first_open_week(),
        "earlier": earlier,
        "later": later,
    }
    return render_league(request, "leagues/week.html", league, context)


@require_safe
@league_view(with_races=True)
def today(request: AccountRequest, league: League) -> HttpResponse:
    memberships = league.memberships.active()
    names, entries = member_names(memberships), DayEntries(memberships, clock.today())
    races = [(game, entries.ranking(names, request.user.username, game.slug)) for game in daily_games()]
    return render_league(request, "leagues/today.html", league, {"races": races})


@require_safe
@league_view(with_races=True)
def race(request: AccountRequest, league: League, game_slug: str, when: str) -> HttpResponse:
    game, day = daily_game_or_404(game_slug), day_in(when)
    memberships = league.memberships.in_week_of(day)
    earlier, later = earlier_and_later(day, day, since=clock.monday(league.made.date()))
    names, entries = member_names(memberships), DayEntries(memberships, day, game.slug)
    ranking = entries.ranking(names, request.user.username, game.slug)
    context = {"game": game, "day": day, "ranking": ranking, "earlier": earlier, "later": later}
    return render_league(request, "leagues/race.html", league, context)


@require_safe
@league_view(with_races=True)
def campaign_stars(request: AccountRequest, league: League) -> HttpResponse:
    rows = rank_campaign(league.memberships.active(), request.user.username)
    context = {"rows": rows, "with_stars": [row for row in rows if row.amount]}
    return render_league(request, "leagues/stars.html", league, context)


@require_safe
@league_view(with_races=True)
def winners(request: AccountRequest, league: League) -> HttpResponse:
    judge_weeks(league)
    context = {
        "page": Paginator(won_weeks(league.wins.all()), 52).get_page(request.GET.get("page")),
        "champions": rank_winners(league.wins.all(), league.memberships.active(), request.user.username),
    }
    return render_league(request, "leagues/winners.html", league, context)


@method_decorator([allow_own_scripts, league_view(as_owner=True)], name="dispatch")
class ManageView(LeagueFormView):
    template_name = "leagues/manage.html"
    form_class = RenameForm

    def get_initial(self) -> dict[str, Any]:
        return {"name": self.league.name}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(memberships=self.league.memberships.others(), **kwargs)

    def form_valid(self, form: RenameForm) -> HttpResponse:
        if form.has_changed():
            update_league(self.league, name=form.cleaned_data["name"])
            messages.success(self.request, "The league is renamed.")
        else:
            messages.info(self.request, "The league’s name stays as it is.")
        return redirect("leagues:manage", self.league.slug)


@method_decorator(league_view(as_owner=True), name="dispatch")
class LabelsView(LeagueFormView):
    template_name = "leagues/labels.html"
    form_class = LabelsForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"league": self.league}

    def form_valid(self, form: LabelsForm) -> HttpResponse:
        label_members(self.league, form.changed_labels())
        messages.success(self.request, "The labels are saved. Only you can see them.")
        return redirect("assignments:index", self.league.slug)


@require_POST
@league_view(as_owner=True)
def races(request: HttpRequest, league: League) -> HttpResponse:
    on = request.POST.get("on", "")
    if on not in ("0", "1"):
        raise RefusedError(400, "On or off?", "The field “on” has to be 1 or 0.")
    switch_races(league, on == "1")
    messages.success(request, f"The race tables are {'on' if on == '1' else 'off'}.")
    return redirect("leagues:manage", league.slug)


@require_POST
@league_view(as_owner=True)
def renew_invite(request: HttpRequest, league: League) -> HttpResponse:
    update_league(league, invite=new_code())
    messages.success(request, "The old link has stopped working. Share the new one.")
    return redirect("leagues:manage", league.slug)


@league_view(as_owner=True)
def remove_member(request: HttpRequest, league: League) -> HttpResponse:
    member = _chosen_account(request).exclude(pk=league.owner_id)
    if request.method == "POST" and (user := member.first()):
        leave_league(league, user)
        # A second tap finds them gone. It must not name them, or any account's id would give away its name.
        messages.success(request, "That player is out of the league. Renew the link if they should not come back.")
    elif user := member.filter(leagues=league).first():
        return render(request, "leagues/remove_member.html", {"league": league, "member": user})
    else:
        # Back leads here after a removal, so this must not deny one.
        messages.info(request, "That player is not among the members below.")
    return redirect("leagues:manage", league.slug)


@require_POST
@league_view()
def hand_over(request: AccountRequest, league: League) -> HttpResponse:
    heir = _chosen_account(request).filter(leagues=league).exclude(pk=request.user.pk).first()
    is_second_tap = heir == league.owner and _had_role(request, league.slug, "owner")
    if not is_second_tap:
        check_owner(request, league)
        if heir is None:
            messages.warning(request, "The league is still yours: it has no such member.")
            return redirect("leagues:manage", league.slug)
        hand_over_league(league, heir)
    messages.success(request, f"{heir} owns the league now. You are still a member.")
    return redirect(league)


def _chosen_account(request: HttpRequest) -> QuerySet[User]:
    """The page sends "id:12", because a name may change while it is open. A script may send a name."""
    fields = request.POST if request.method == "POST" else request.GET
    chosen = fields.get("member", "")
    by_id = re.fullmatch(r"id:([0-9]{1,18})", chosen)
    return User.objects.filter(pk=by_id[1]) if by_id else User.objects.named(chosen)
