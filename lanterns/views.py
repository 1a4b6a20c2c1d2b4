from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from core.accounts.visitor import SiteRequest
from lanterns.progress import level_progress


@require_safe
def index(request: SiteRequest) -> HttpResponse:
    return render(request, "lanterns/index.html", {"levels": level_progress(request.visitor)})
