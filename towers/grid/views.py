from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core.accounts.visitor import SiteRequest
from core.play.game import fresh_number
from towers.grid.bests import best_table
from towers.grid.puzzle import DIFFICULTIES, SIZES


@require_safe
def index(request: SiteRequest) -> HttpResponse:
    return render(request, "grid/index.html", {"sizes": best_table(request.visitor)})


@require_safe
@never_cache
def new(request: SiteRequest) -> HttpResponse:
    kind = request.GET.get("kind", "5-normal")
    if kind not in [f"{size}-{difficulty}" for size in SIZES for difficulty in DIFFICULTIES]:
        raise Http404("There is no grid of that size and difficulty.")
    return redirect("grid:puzzle", f"{kind}-{fresh_number()}")
