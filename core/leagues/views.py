from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.generic import FormView

from core.accounts.models import User
from core.guards.mixins import RefusalFormMixin
from core.leagues.forms import LeagueForm
from core.leagues.membership import create_league, join_league
from core.leagues.models import League, new_code
from core.leagues.rankings import rank_league

_UNKNOWN = "There is no such league, or you are not in it."


@method_decorator(never_cache, name="dispatch")
class IndexView(RefusalFormMixin, FormView[LeagueForm]):
    """An account's leagues, and the form that makes one. A guest is told what they are."""

    template_name = "leagues/index.html"
    form_class = LeagueForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            self.user = request.user
            return super().dispatch(request, *args, **kwargs)
        if request.method == "POST":
            return redirect_to_login(request.path)
        return render(request, self.template_name)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        leagues = League.objects.filter(pk__in=self.user.leagues.all(), closed=False)
        size = Count("members", filter=Q(members__is_active=True))
        return super().get_context_data(leagues=leagues.annotate(size=size).order_by("name"), **kwargs)

    def form_valid(self, form: LeagueForm) -> HttpResponse:
        return redirect(create_league(self.user, form.cleaned_data["name"]))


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
    return render(
        request, "leagues/join.html", {"league": league, "size": league.members.filter(is_active=True).count()}
    )


@never_cache
@require_safe
def detail(request: HttpRequest, slug: str) -> HttpResponse:
    league, user = _league_or_404(request, slug)
    context = {"league": league, "owns": league.owner_id == user.pk, "rankings": rank_league(league, user.username)}
    return render(request, "leagues/detail.html", context)


@method_decorator(never_cache, name="dispatch")
class ManageView(RefusalFormMixin, FormView[LeagueForm]):
    template_name = "leagues/manage.html"
    form_class = LeagueForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.league, _ = _league_or_404(request, kwargs["slug"], as_owner=True)
        return super().dispatch(request, *args, **kwargs)

    def get_initial(self) -> dict[str, Any]:
        return {"name": self.league.name}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        members = self.league.members.exclude(pk=self.league.owner_id).order_by("username")
        return super().get_context_data(league=self.league, members=members, **kwargs)

    def form_valid(self, form: LeagueForm) -> HttpResponse:
        League.objects.filter(pk=self.league.pk).update(name=form.cleaned_data["name"])
        messages.success(self.request, "The league is renamed.")
        return redirect("leagues:manage", self.league.slug)


@require_POST
def renew_invite(request: HttpRequest, slug: str) -> HttpResponse:
    league, _ = _league_or_404(request, slug, as_owner=True)
    League.objects.filter(pk=league.pk).update(invite=new_code())
    messages.success(request, "The old link has stopped working. Share the new one.")
    return redirect("leagues:manage", slug)


@require_POST
def remove_member(request: HttpRequest, slug: str) -> HttpResponse:
    league, user = _league_or_404(request, slug, as_owner=True)
    member = User.objects.named(request.POST.get("member", "")).filter(leagues=league).exclude(pk=user.pk).first()
    if member is None:
        messages.warning(request, "Nobody was removed: the league has no other member of that name.")
    else:
        league.members.remove(member)
        messages.success(request, "They are out of the league. Renew the link if they should not come back.")
    return redirect("leagues:manage", slug)


@never_cache
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    """For the owner, leaving deletes the league."""
    league, user = _league_or_404(request, slug)
    owns = league.owner_id == user.pk
    if request.method != "POST":
        return render(request, "leagues/leave.html", {"league": league, "owns": owns})
    if owns:
        league.delete()
        messages.success(request, f"{league} is deleted.")
    else:
        league.members.remove(user)
        messages.success(request, f"You have left {league}.")
    return redirect("leagues:index")


def _league_or_404(request: HttpRequest, slug: str, as_owner: bool = False) -> tuple[League, User]:
    """The one place that decides who may see or change a league."""
    user = request.user
    if not user.is_authenticated:
        raise Http404(f"{_UNKNOWN} Members have to sign in to see it.")
    league = user.leagues.filter(slug=slug).first()
    if league is None or (as_owner and league.owner_id != user.pk):
        raise Http404(_UNKNOWN)
    if league.closed:
        raise Http404("A curator has closed this league.")
    return league, user
