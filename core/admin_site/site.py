from datetime import datetime
from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.timesince import timesince

from core import clock
from core.accounts.forms import ThrottledSignInForm
from core.accounts.models import Player, User
from core.curation import FIGURES, Figure
from core.guards.decorators import allow_own_scripts
from core.models import SiteState
from core.play.game import GAMES
from core.upkeep import PRUNED


class AdminSignInForm(ThrottledSignInForm, AdminAuthenticationForm):
    error_messages = AdminAuthenticationForm.error_messages


class CuratorSite(admin.AdminSite):
    site_header = site_title = "Lamplighter curator"
    index_title = "Today"
    index_template = "admin/today.html"
    login_form = AdminSignInForm

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        return allow_own_scripts(super().admin_view(view, cacheable))

    @method_decorator(allow_own_scripts)
    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().login(request, extra_context)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Campaigns are a curator's daily work, so they come first."""
        return sorted(super().get_app_list(request, app_label), key=lambda app: app["app_label"] != "towers")

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        figures = [*_todays_figures(), *(figure() for figure in FIGURES), _last_prune()]
        return super().index(request, {"figures": figures, **(extra_context or {})})


def _todays_figures() -> list[Figure]:
    since = clock.midnight(clock.today())
    finishes = sum(
        game.results.objects.filter(touched__gte=since, finished__gte=since).count() for game in GAMES.values()
    )
    return [
        Figure("Players today", f"{Player.objects.filter(seen__gte=since).count():,}"),
        Figure("Finishes today", f"{finishes:,}"),
        Figure("Sign-ups today", f"{User.objects.filter(date_joined__gte=since).count():,}"),
    ]


def _last_prune() -> Figure:
    state = SiteState.objects.filter(name=PRUNED).first()
    if state is None:
        return Figure("Last prune", "never", worrying=True)
    when = datetime.fromisoformat(state.value)
    return Figure("Last prune", f"{timesince(when, depth=1)} ago", worrying=timezone.now() - when > 2 * clock.DAY)
