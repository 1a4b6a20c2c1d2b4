from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core.accounts.visitor import SiteRequest
from core.play.game import fresh_number
from core.text import shorten
from towers.finale import town_picture
from towers.paging import first_page_of, lay_out
from towers.progress import campaign_progress, current_campaign


@require_safe
def index(request: SiteRequest) -> HttpResponse:
    visitor = request.visitor
    campaigns = campaign_progress(visitor, drafts=visitor.is_staff)
    pages = lay_out(campaigns)
    number = request.GET.get("page") or first_page_of(request.GET.get("campaign", ""), pages)
    page = Paginator(pages, per_page=1).get_page(number)
    context = {"campaigns": campaigns, "current": current_campaign(campaigns), "page": page, "sections": page[0]}
    return render(request, "towers/index.html", context)


@require_safe
def campaign(request: SiteRequest, slug: str) -> HttpResponse:
    campaigns = campaign_progress(request.visitor)
    progress = next((each for each in campaigns if each.listing.campaign.slug == slug), None)
    if progress is None:
        raise Http404(f"There is no campaign called “{shorten(slug)}”.")
    context = {"progress": progress, "picture": town_picture(progress), "following": current_campaign(campaigns)}
    return render(request, "towers/campaign.html", context)


@require_safe
@never_cache
def random(request: SiteRequest) -> HttpResponse:
    return redirect("towers:puzzle", f"random-{fresh_number()}")
