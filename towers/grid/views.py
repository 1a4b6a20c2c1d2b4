from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core.accounts.visitor import SiteRequest, Visitor
from core.guards.outage import read_or_default
from core.play.game import fresh_number
from towers.grid.game import bests
from towers.puzzle.grid import DIFFICULTIES, SIZES, cleared


@require_safe
def index(request: SiteRequest) -> HttpResponse:
    return render(request, "grid/index.html", {"sizes": best_table(request.visitor)})


@require_safe
@never_cache
def new(request: SiteRequest) -> HttpResponse:
    kind = request.GET.get("kind", "5-normal")
    if kind not in [f"{size}-{difficulty}" for size in SIZES for difficulty in DIFFICULTIES]:
        raise Http404("There is no grid of that size and difficulty.")
    return redirect(f"/grid/{kind}-{fresh_number()}")


def best_table(visitor: Visitor) -> list[dict[str, object]]:
    known: dict[str, int] = read_or_default({}, lambda: bests(visitor.player)) if visitor.known else {}
    return [
        {
            "size": size,
            "one_in": 1 << cleared(size).system.nullity,
            "bests": [(difficulty, known.get(f"{size}-{difficulty}")) for difficulty in DIFFICULTIES],
        }
        for size in SIZES
    ]
