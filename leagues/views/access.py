"""The one place that decides who may see or change a league."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from core.guards.decorators import View


def league_view(as_owner: bool = False, with_races: bool = False) -> Callable[[View], View]:
    """Gives the view the `league` in place of its slug."""

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def checked(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            user = request.user
            if not user.is_authenticated:
                # Before any lookup, so that the answer is the same whether or not there is such a league.
                is_page = request.method in ("GET", "HEAD")
                return redirect_to_login(request.get_full_path() if is_page else reverse("leagues:detail", args=[slug]))
            league = user.leagues.filter(slug=slug).select_related("owner").first()
            if league is None:
                raise Http404("There is no such league, or you are not in it.")
            if league.closed:
                raise Http404("A curator has closed this league.")
            if as_owner and league.owner_id != user.pk:
                raise Http404(f"That is for the league’s owner, who is {league.owner}.")
            if with_races and not league.races:
                return redirect("assignments:index", slug)
            return view(request, league=league, **kwargs)

        return checked

    return decorate
