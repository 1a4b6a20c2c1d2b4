"""The curator's admin site, with its front page and each daily's figures."""

from datetime import timedelta
from itertools import pairwise
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.timesince import timesince

from albums.models import Report, SavedAlbum
from core import clock
from core.accounts.forms import ThrottledSignInForm
from core.charts import count_bars, time_bars
from core.daily.game import daily_game_or_404, daily_games
from core.guards.origin import allow_own_scripts
from core.models import FAILED_BACKUP, LAST_BACKUP, LAST_PRUNE, SiteState
from core.stats.models import DayTotal
from core.stats.totals import DAYS_SHOWN, count_race, day_totals, race_totals, recent_days
from towers.packs.models import Pack, PackReport


class AdminSignInForm(ThrottledSignInForm, AdminAuthenticationForm):
    error_messages = {
        **AdminAuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match a curator’s account.",
    }


class CuratorSite(admin.AdminSite):
    site_header = site_title = f"{settings.SITE_NAME} curator"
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

    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        """The site's own page limits wrong guesses, which Django's does not."""
        return redirect("accounts:change_password")

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Campaigns are a curator's daily work, so they come first."""
        return sorted(super().get_app_list(request, app_label), key=lambda app: app["app_label"] != "towers")

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        day_before, *totals = day_totals(recent_days(DAYS_SHOWN + 1))
        days, today = [total.day for total in totals], totals[-1]
        rebuilt_to = max((total.day for total in totals if total.rebuilt), default=None)
        trends = {}
        for name in ("players", "finishes", "signups", "returns"):
            values = [getattr(total, name) for total in totals]
            chart = count_bars(days, values, shaded_to=rebuilt_to)
            trends[name] = {"chart": chart, "yesterday": values[-2], "highest": max(values), "total": sum(values)}
        context = {
            "figures": _headlines(today),
            "races": [(game, count_race(game.slug, today.day)) for game in daily_games()],
            "trends": trends,
            "activity": list(pairwise([day_before, *totals])),
            "rebuilt_to": rebuilt_to,
        }
        return super().index(request, context | (extra_context or {}))

    def daily(self, request: HttpRequest, slug: str) -> TemplateResponse:
        game, days = daily_game_or_404(slug), recent_days()
        races = race_totals(slug, days)
        starts, finishes = [race.starts for race in races], [race.finishes for race in races]
        context = {
            **self.each_context(request),
            "title": f"{game.noun}: the last {len(days)} days",
            "game": game,
            "games": daily_games(),
            "races": [race for race in reversed(races) if race.starts],
            "starts": sum(starts),
            "finishes": sum(finishes),
            "count_chart": count_bars(days, starts, finishes),
            "time_chart": time_bars(days, [race.median_seconds or 0 for race in races]),
        }
        return TemplateResponse(request, "admin/daily_figures.html", context)


class Headline(NamedTuple):
    """A figure at the top of the front page."""

    label: str
    value: str
    link: str = ""
    worrying: bool = False


def _headlines(today: DayTotal) -> list[Headline]:
    albums, offered = SavedAlbum.objects.count(), Pack.objects.waiting().count()
    album_reports, pack_reports = Report.objects.count(), PackReport.objects.count()
    albums_url = reverse("admin:albums_savedalbum_changelist")
    return [
        Headline("Players today", f"{today.players:,}"),
        Headline("Finishes today", f"{today.finishes:,}"),
        Headline("Sign-ups today", f"{today.signups:,}"),
        Headline("Albums", f"{albums:,} of {settings.MAX_ALBUMS:,}", albums_url, albums >= settings.MAX_ALBUMS),
        Headline("Album reports", f"{album_reports:,}", reverse("admin:albums_report_changelist"), album_reports > 0),
        Headline("Pack reports", f"{pack_reports:,}", reverse("admin:packs_packreport_changelist"), pack_reports > 0),
        Headline("Packs offered", f"{offered:,}", reverse("admin:packs_pack_changelist", query={"state": "waiting"})),
        _last_backup(),
        _last_run("Last prune", LAST_PRUNE, late_after=2 * clock.DAY, missing="never"),
    ]


def _last_backup() -> Headline:
    if failed := SiteState.time_of(FAILED_BACKUP):
        return Headline("Last backup", f"failed {timesince(failed, depth=1)} ago", worrying=True)
    # Not "never", because a backup cannot hold the record of itself, and so a restored site may have none.
    return _last_run("Last backup", LAST_BACKUP, late_after=timedelta(hours=26), missing="none recorded")


def _last_run(label: str, state: str, late_after: timedelta, missing: str) -> Headline:
    when = SiteState.time_of(state)
    if when is None:
        return Headline(label, missing, worrying=True)
    return Headline(label, f"{timesince(when, depth=1)} ago", worrying=timezone.now() - when > late_after)
