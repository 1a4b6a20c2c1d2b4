"""What a league's pages and forms are built on."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.generic import FormView

from core import clock
from core.accounts.visitor import AccountRequest
from core.guards.views import RefusalFormMixin
from leagues.models import League


def league_context(request: AccountRequest, league: League) -> dict[str, Any]:
    """For a template that extends leagues/base.html."""
    return {
        "league": league,
        "size": league.memberships.active().count(),
        "owns": league.owner_id == request.user.pk,
        "today": clock.today(),
    }


def render_league(request: AccountRequest, template: str, league: League, context: dict[str, Any]) -> HttpResponse:
    return render(request, template, league_context(request, league) | context)


class LeagueFormView(RefusalFormMixin, FormView[Any]):
    """To be decorated with `league_view`."""

    request: AccountRequest

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.league: League = kwargs["league"]
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(league=self.league, **kwargs)
