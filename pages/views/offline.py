"""The service worker's script, the plan of what it keeps, and the page that it shows when there is no connection."""

import json
from itertools import islice

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from core.accounts.visitor import SiteRequest
from core.guards.origin import allow_own_scripts
from core.play.game import GAMES
from core.play.offline import NAMELESS, cache_name, keepable, makes_no_guest, release
from towers.campaigns.progress import campaign_progress, current_campaign
from towers.game import TOWERS

TOWERS_AHEAD = 10
_FILES = ("css/site.css", "js/main.js", "js/offline_list.js", "icon.svg")


@require_safe
@allow_own_scripts
def service_worker(request: SiteRequest) -> HttpResponse:
    """A worker has to come from the root to serve it. A browser installs it anew whenever this text changes."""
    games = [game.prefix for game in GAMES.values() if game.is_instant(request)]
    context = {"release": release(), "games": SafeString(json.dumps(games))}
    return render(request, "pages/service-worker.js", context, content_type="text/javascript")


@require_safe
@makes_no_guest
def plan(request: SiteRequest) -> HttpResponse:
    visitor = request.visitor
    if visitor.is_shared:
        return HttpResponse(status=204)  # and without a plan, a worker keeps nothing
    campaign = current_campaign(campaign_progress(visitor)) if TOWERS.is_instant(request) else None
    unlit = (tower.path for tower in campaign.towers if not tower.stars) if campaign else ()
    content = {
        "cache": cache_name(visitor),
        "players": visitor.tags.split(),
        "files": [static(name) for name in _FILES],
        "towers": list(islice(unlit, TOWERS_AHEAD)),
    }
    return keepable(JsonResponse(content), visitor)


@require_safe
@allow_own_scripts
@makes_no_guest
def puzzle_list(request: SiteRequest) -> HttpResponse:
    return keepable(render(request, "pages/offline.html", NAMELESS), request.visitor)
