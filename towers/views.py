from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core.accounts.visitor import SiteRequest
from core.play.game import fresh_number
from core.text import shorten
from towers.campaigns.progress import campaign_progress, current_campaign, first_page_of, lay_out
from towers.grid import best_table
from towers.logic.game import kind_progress
from towers.packs.models import Pack
from towers.rules.generators import DIFFICULTIES, KINDS, SIZES


@require_safe
def index(request: SiteRequest) -> HttpResponse:
    visitor = request.visitor
    campaigns = campaign_progress(visitor, drafts=visitor.is_staff)
    pages = lay_out(campaigns)
    number = request.GET.get("page") or first_page_of(request.GET.get("campaign", ""), pages)
    page = Paginator(pages, per_page=1).get_page(number)
    context = {
        "campaigns": campaigns,
        "current": current_campaign(campaigns),
        "page": page,
        "has_packs": Pack.objects.featured().exists(),
    }
    return render(request, "towers/index.html", context)


@require_safe
def campaign(request: SiteRequest, slug: str) -> HttpResponse:
    campaigns = campaign_progress(request.visitor)
    progress = next((each for each in campaigns if each.listing.campaign.slug == slug), None)
    if progress is None:
        raise Http404(_("There is no campaign called “%(name)s”.") % {"name": shorten(slug)})
    return render(request, "towers/campaign.html", {"progress": progress, "following": current_campaign(campaigns)})


@require_safe
@never_cache
def random(request: SiteRequest) -> HttpResponse:
    return redirect("towers:puzzle", f"random-{fresh_number()}")


@require_safe
def grid_index(request: SiteRequest) -> HttpResponse:
    return render(request, "grid/index.html", {"sizes": best_table(request.visitor)})


@require_safe
@never_cache
def new_grid(request: SiteRequest) -> HttpResponse:
    kind = request.GET.get("kind", "5-normal")
    if kind not in [f"{size}-{difficulty}" for size in SIZES for difficulty in DIFFICULTIES]:
        raise Http404(_("There is no grid of that size and difficulty."))
    return redirect("grid:puzzle", f"{kind}-{fresh_number()}")


@require_safe
def logic_index(request: SiteRequest) -> HttpResponse:
    kinds = kind_progress(request.visitor)
    context = {"latest": next(iter(kinds.values())), "kinds": [kinds[name] for name in KINDS]}
    return render(request, "logic/index.html", context)
