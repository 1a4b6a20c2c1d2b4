from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from assignments.progress import due_assignments
from core.accounts.visitor import SiteRequest
from leagues.rankings import own_leagues
from pages import home_pictures
from pages.dailies import todays_dailies
from towers.progress import campaign_progress, current_campaign


@require_safe
def home(request: SiteRequest) -> HttpResponse:
    visitor = request.visitor
    dailies = todays_dailies(visitor)
    campaigns = campaign_progress(visitor)
    leagues = own_leagues(visitor.user, dailies.day)
    due = due_assignments(visitor.user)
    context = {
        "campaign": current_campaign(campaigns),
        "is_returning": bool(dailies.has_raced or leagues or due or any(campaign.lit for campaign in campaigns)),
        "dailies": dailies,
        "leagues": leagues,
        "due": due,
        "panorama": home_pictures.panorama(),
        "pictures": home_pictures.tiles(),
    }
    return render(request, "pages/home.html", context)


@require_safe
def today(request: SiteRequest) -> HttpResponse:
    dailies = todays_dailies(request.visitor)
    context = {"dailies": dailies, "leagues": own_leagues(request.visitor.user, dailies.day)}
    return render(request, "pages/today.html", context)
