"""What the site says about itself: its privacy page, its terms, the way in for teachers, and its manifest."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from assignments.live import STARTS_KEPT
from core.daily.game import daily_games
from leagues.membership import MAX_MEMBERS
from leagues.pupils import CARDS_AN_HOUR, MAX_PUPILS
from pages.models import OwnerText

_NIGHT = "#0a0e22"


@require_safe
def policy(request: HttpRequest, page: str) -> HttpResponse:
    context = {"contact": settings.CONTACT_EMAIL, "owner_text": OwnerText.objects.filter(page=page).first()}
    return render(request, f"pages/{page}.html", context)


@require_safe
def teachers(request: HttpRequest) -> HttpResponse:
    limits = {"most_members": MAX_MEMBERS, "most_pupils": MAX_PUPILS, "cards_an_hour": CARDS_AN_HOUR}
    return render(request, "pages/teachers.html", limits | {"starts_kept": STARTS_KEPT})


@require_safe
@cache_control(public=True, max_age=86400)
def manifest(request: HttpRequest) -> HttpResponse:
    description = _("Light puzzles: towers, Light Grid and Square Lanterns, with a race every day.")
    if settings.OPERATOR_NAME:
        description += " " + _("Run by %(operator)s.") % {"operator": settings.OPERATOR_NAME}
    content = {
        "id": "/",
        "name": settings.SITE_NAME,
        "short_name": settings.SITE_NAME,
        "description": description,
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": _NIGHT,
        "theme_color": _NIGHT,
        "icons": [
            {"src": static("icon.png"), "sizes": "192x192", "type": "image/png"},
            {"src": static("icon-512.png"), "sizes": "512x512", "type": "image/png", "purpose": "any maskable"},
        ],
        "shortcuts": [{"name": game.noun, "url": game.reverse("today")} for game in daily_games()],
    }
    return JsonResponse(content, content_type="application/manifest+json")
