from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from core.accounts.visitor import SiteRequest
from core.guards.exceptions import RefusedError
from core.guards.origin import require_same_origin
from core.play.views import save_preference
from lanterns.board import LAYOUT_COOKIE, LAYOUTS, sample_picture
from lanterns.models import level_progress


@require_safe
def index(request: SiteRequest) -> HttpResponse:
    levels = level_progress(request.visitor)
    tiles = [(progress, sample_picture(number)) for number, progress in enumerate(levels)]
    return render(request, "lanterns/index.html", {"first": levels[0], "tiles": tiles})


@require_same_origin
@require_POST
def choose_layout(request: SiteRequest) -> HttpResponse:
    request.visitor.check_has_cookie()
    layout = request.POST.get("layout", "")
    if layout not in LAYOUTS:
        reason = _("The field “layout” has to be one of %(layouts)s.") % {"layouts": ", ".join(LAYOUTS)}
        raise RefusedError(400, _("Which layout?"), reason)
    return save_preference(request, LAYOUT_COOKIE, layout)
