from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.timesince import timesince

from albums.models import Report, SavedAlbum
from core import clock
from core.accounts.forms import ThrottledSignInForm
from core.daily.game import DailyGame, daily_game_or_404, daily_games
from core.figures.activity import Activity, last_rebuilt_day, recent_activity
from core.figures.charts import BarChart, count_chart, time_chart
from core.figures.period import shown_days
from core.figures.races import count_race, race_totals
from core.guards.decorators import allow_own_scripts
from core.models import FAILED_BACKUP, LAST_BACKUP, LAST_PRUNE, SiteState
from towers.packs.models import Pack


class AdminSignInForm(ThrottledSignInForm, AdminAuthenticationForm):
    error_messages = {
        **AdminAuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match a curator’s account.",
    }


class CuratorSite(admin.AdminSite):
    site_header = site_title = "Lamplighter curator"
    index_title = "Today"
    index_template = "admin/front_page.html"
    login_form = AdminSignInForm

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [path("dailies/<slug:slug>/", self.admin_view(self.daily), name="daily_figures"), *super().get_urls()]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        return allow_own_scripts(super().admin_view(view, cacheable))

    @method_decorator(allow_own_scripts)
    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().login(request, extra_context)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Campaigns are a curator's daily work, so they come first."""
        return sorted(super().get_app_list(request, app_label), key=lambda app: app["app_label"] != "towers")

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        return super().index(request, dashboard_context() | (extra_context or {}))

    def daily(self, request: HttpRequest, slug: str) -> TemplateResponse:
        context = self.each_context(request) | daily_context(daily_game_or_404(slug))
        return TemplateResponse(request, "admin/daily_figures.html", context)


class DashboardFigure(NamedTuple):
    label: str
    value: str
    link: str = ""
    worrying: bool = False


class Trend(NamedTuple):
    chart: BarChart
    yesterday: int
    highest: int
    total: int


def dashboard_context() -> dict[str, Any]:
    activity, rebuilt_to = recent_activity(), last_rebuilt_day()
    days, today = [each.day for each in activity], activity[-1]
    return {
        "figures": [*_todays_figures(today), *_album_figures(), *_pack_figures(), _last_backup(), _last_prune()],
        "races": [(game, count_race(game.slug, today.day)) for game in daily_games()],
        "activity": activity,
        "rebuilt_to": rebuilt_to,
        "trends": {
            name: _trend(days, [getattr(each, name) for each in activity], rebuilt_to)
            for name in ("players", "finishes", "signups", "returns")
        },
    }


def _trend(days: Sequence[date], values: Sequence[int], rebuilt_to: date | None) -> Trend:
    return Trend(count_chart(days, values, shaded_to=rebuilt_to), values[-2], max(values), sum(values))


def _todays_figures(today: Activity) -> list[DashboardFigure]:
    return [
        DashboardFigure("Players today", f"{today.players:,}"),
        DashboardFigure("Finishes today", f"{today.finishes:,}"),
        DashboardFigure("Sign-ups today", f"{today.signups:,}"),
    ]


def _album_figures() -> list[DashboardFigure]:
    albums, reports = SavedAlbum.objects.count(), Report.objects.count()
    return [
        DashboardFigure(
            "Albums",
            f"{albums:,} of {settings.MAX_ALBUMS:,}",
            link=reverse("admin:albums_savedalbum_changelist"),
            worrying=albums >= settings.MAX_ALBUMS,
        ),
        DashboardFigure(
            "Reports waiting", f"{reports:,}", link=reverse("admin:albums_report_changelist"), worrying=reports > 0
        ),
    ]


def _pack_figures() -> list[DashboardFigure]:
    link = reverse("admin:packs_pack_changelist", query={"state": "waiting"})
    return [DashboardFigure("Packs offered", f"{Pack.objects.waiting().count():,}", link=link)]


def _last_backup() -> DashboardFigure:
    if failed := SiteState.time_of(FAILED_BACKUP):
        return DashboardFigure("Last backup", f"failed {timesince(failed, depth=1)} ago", worrying=True)
    # Not "never", because a backup cannot hold the record of itself, and so a restored site may have none.
    return _last_run("Last backup", LAST_BACKUP, late_after=timedelta(hours=26), missing="none recorded")


def _last_prune() -> DashboardFigure:
    return _last_run("Last prune", LAST_PRUNE, late_after=2 * clock.DAY, missing="never")


def _last_run(label: str, state: str, late_after: timedelta, missing: str) -> DashboardFigure:
    when = SiteState.time_of(state)
    if when is None:
        return DashboardFigure(label, missing, worrying=True)
    return DashboardFigure(label, f"{timesince(when, depth=1)} ago", worrying=timezone.now() - when > late_after)


def daily_context(game: DailyGame[Any]) -> dict[str, Any]:
    days = shown_days()
    races = race_totals(game.slug, days)
    starts, finishes = [race.starts for race in races], [race.finishes for race in races]
    return {
        "title": f"{game.noun}: the last {len(days)} days",
        "game": game,
        "games": daily_games(),
        "races": [race for race in reversed(races) if race.starts],
        "starts": sum(starts),
        "finishes": sum(finishes),
        "count_chart": count_chart(days, starts, finishes),
        "time_chart": time_chart(days, [race.median_seconds or 0 for race in races]),
    }
