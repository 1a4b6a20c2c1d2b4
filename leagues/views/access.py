"""Who may open a league's pages, and what they all are given."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.signing import Signer
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.generic import FormView

from core import clock
from core.accounts.visitor import AccountRequest
from core.guards.origin import View
from core.guards.views import RefusalFormMixin
from leagues.models import League


def league_view(
    as_owner: bool = False, as_teacher: bool = False, with_races: bool = False, even_closed: bool = False
) -> Callable[[View], View]:
    """Decides who may see or change a league, and gives the view the `league` in place of its slug."""

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def checked(request: AccountRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                # Before any lookup, so that the answer is the same whether or not there is such a league.
                is_page = request.method in ("GET", "HEAD")
                return redirect_to_login(request.get_full_path() if is_page else reverse("leagues:detail", args=[slug]))
            league = request.user.leagues.filter(slug=slug).select_related("owner").first()
            if league is None:
                raise Http404(_("There is no such league or class, or you are not in it."))
            if league.closed and not even_closed:
                if league.is_taught_by(request.user) and league.card_accounts().exists():
                    return render(request, "leagues/closed_class.html", {"league": league}, status=404)
                raise Http404(_("A curator has closed this league."))
            if as_owner:
                check_owner(request, league)
            if as_teacher:
                check_teacher(request, league)
            if with_races and not league.races:
                return redirect("assignments:index", slug)
            return view(request, league=league, **kwargs)

        return checked

    return decorate


def check_owner(request: HttpRequest, league: League) -> None:
    if league.owner_id != request.user.pk:
        raise Http404(_("That is for the owner, who is %(name)s.") % {"name": league.owner})


def check_teacher(request: AccountRequest, league: League) -> None:
    if not league.is_taught_by(request.user):
        raise Http404(_("That is for teachers only."))


def league_context(request: AccountRequest, league: League) -> dict[str, Any]:
    """For a template that extends leagues/base.html."""
    owns = league.owner_id == request.user.pk
    signed_role = _signed_role(request, league.slug, "owner" if owns else "member")
    teaches = league.is_taught_by(request.user)
    return {"league": league, "owns": owns, "teaches": teaches, "signed_role": signed_role, "today": clock.today()}


def render_league(request: AccountRequest, template: str, league: League, context: dict[str, Any]) -> HttpResponse:
    return render(request, template, league_context(request, league) | context)


def _signed_role(request: HttpRequest, slug: str, role: str) -> str:
    """A form that gives up a role carries this, so that its second tap can be told from an outsider's POST."""
    return Signer(salt="league role").signature(f"{slug} {request.user.pk} {role}")


def had_role(request: HttpRequest, slug: str, role: str) -> bool:
    return request.POST.get("signed_role") == _signed_role(request, slug, role)


@method_decorator(league_view(as_teacher=True), name="dispatch")
class LeagueFormView(RefusalFormMixin, FormView[Any]):
    """A form that only the league's teachers may open."""

    request: AccountRequest

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.league: League = kwargs["league"]
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**league_context(self.request, self.league), **kwargs)
