from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core.accounts.visitor import SiteRequest
from core.play.game import fresh_number
from towers.progress import campaign_progress


@require_safe
def index(request: SiteRequest) -> HttpResponse:
    visitor = request.visitor
    return render(request, "towers/index.html", {"campaigns": campaign_progress(visitor, drafts=visitor.is_staff)})


@require_safe
@never_cache
def random(request: SiteRequest) -> HttpResponse:
    return redirect("towers:puzzle", f"random-{fresh_number()}")
