"""A class's register, as its teachers see and change it."""

from django.http import HttpResponse

from core.accounts.visitor import AccountRequest
from leagues.models import League
from leagues.views.access import league_view, render_league


@league_view(as_teacher=True)
def register(request: AccountRequest, league: League) -> HttpResponse:
    return render_league(request, "leagues/base.html", league, {})
