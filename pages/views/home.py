from datetime import date
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from assignments.reminders import due_assignments
from core import clock
from core.accounts.visitor import SiteRequest
from core.daily.entries import days_played
from core.daily.game import DailyGame
from core.daily.models import Entry
from core.daily.pictures import daily_picture
from core.daily.streaks import streak_on
from core.guards.outage import read_or_default
from core.leagues.rankings import own_leagues
from core.play.game import Deal
from lanterns.game import LANTERNS
from pages import home_pictures
from towers.game import TOWERS
from towers.logic.game import LOGIC
from towers.progress import campaign_progress, current_campaign


@require_safe
def home(request: SiteRequest) -> HttpResponse:
    visitor, today = request.visitor, clock.today()
    entries: dict[str, Entry] = {}
    played: set[date] = set()
    if visitor.known:
        started = Entry.objects.filter(player=visitor.player, day=today)
        entries = read_or_default(entries, lambda: {entry.game: entry for entry in started})
        played = read_or_default(played, lambda: days_played(visitor.player))
    campaigns = campaign_progress(visitor)
    leagues = own_leagues(visitor.user, today)
    due = due_assignments(visitor.user)
    dailies = [_daily_tile(game, game.daily(today), entries.get(game.slug)) for game in (TOWERS, LANTERNS, LOGIC)]
    context = {
        "campaign": current_campaign(campaigns),
        "regular": bool(played or entries or leagues or due or any(campaign.lit for campaign in campaigns)),
        "dailies": dailies,
        "left": sum(daily["state"] != "won" for daily in dailies),
        "streak": streak_on(played, today),
        "leagues": leagues,
        "due": due,
        "wait": clock.until_tomorrow(),
        "panorama": home_pictures.panorama(),
        "pictures": home_pictures.tiles(),
    }
    return render(request, "pages/home.html", context)


def _daily_tile(game: DailyGame[Any], deal: Deal[Any], entry: Entry | None) -> dict[str, Any]:
    if entry is None:
        state = "covered"
    elif entry.finished:
        state = "won"
    else:
        state = "playing"
    picture = daily_picture(game, deal, state)
    return {"game": game, "deal": deal, "entry": entry, "state": state, "picture": picture}
