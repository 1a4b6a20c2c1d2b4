from datetime import date

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from core import clock
from core.accounts.visitor import SiteRequest
from core.daily.game import days_played
from core.daily.models import Entry
from core.daily.streaks import streak_on
from core.guards.outage import read_or_default
from lanterns.game import LANTERNS
from pages import home_pictures
from towers.game import TOWERS
from towers.progress import campaign_progress


@require_safe
def home(request: SiteRequest) -> HttpResponse:
    visitor, today = request.visitor, clock.today()
    started = Entry.objects.filter(player=visitor.player, day=today)
    entries: list[Entry] = read_or_default([], lambda: list(started)) if visitor.known else []
    played: set[date] = read_or_default(set(), lambda: days_played(visitor.player)) if visitor.known else set()
    campaigns = campaign_progress(visitor)
    dailies = []
    for game, deal in ((TOWERS, TOWERS.daily(today)), (LANTERNS, LANTERNS.daily(today))):
        entry = next((entry for entry in entries if entry.game == game.slug), None)
        state = "covered" if entry is None else "won" if entry.finished else "playing"
        dailies.append(
            {
                "game": game,
                "deal": deal,
                "entry": entry,
                "state": state,
                "picture": home_pictures.daily(game, deal, state),
            }
        )
    context = {
        "campaign": next((each for each in campaigns if each.next), campaigns[0] if campaigns else None),
        "regular": bool(played or entries or any(each.lit for each in campaigns)),
        "dailies": dailies,
        "left": sum(daily["state"] != "won" for daily in dailies),
        "streak": streak_on(played, today),
        "wait": clock.until_tomorrow(),
        "panorama": home_pictures.panorama(),
        "pictures": home_pictures.tiles(),
    }
    return render(request, "pages/home.html", context)
