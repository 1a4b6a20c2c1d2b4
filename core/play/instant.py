"""Whether a game's pages load the script, and the view that lets a player turn it on or off."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_POST

from core.accounts.visitor import SiteRequest
from core.guards.decorators import View, allow_own_scripts, require_same_origin
from core.guards.exceptions import RefusedError
from core.play.game import Game
from core.play.preferences import save_preference

INSTANT_COOKIE = "instant"
_CHOICES = {"1": True, "0": False}


def is_instant(request: HttpRequest, game: Game[Any]) -> bool:
    if game.instant_moves == "optional":
        return _CHOICES.get(request.COOKIES.get(INSTANT_COOKIE, ""), settings.INSTANT_TOWERS)
    return game.instant_moves == "always"


def allow_script_if_instant(view: View) -> View:
    with_script: View = allow_own_scripts(view)

    @wraps(view)
    def chosen(request: HttpRequest, game: Game[Any], *args: Any, **kwargs: Any) -> HttpResponseBase:
        if is_instant(request, game):
            return with_script(request, game, *args, **kwargs)
        return view(request, game, *args, **kwargs)

    return chosen


@require_same_origin
@require_POST
def switch(request: SiteRequest) -> HttpResponse:
    request.visitor.check_has_cookie()
    on = request.POST.get("on", "")
    if on not in _CHOICES:
        raise RefusedError(400, "On or off?", "The field “on” has to be 1 or 0.")
    return save_preference(request, INSTANT_COOKIE, on)
