"""The figures on the admin's front page."""

from datetime import datetime

from django.utils import timezone
from django.utils.timesince import timesince

from core import clock
from core.accounts.models import Player, User
from core.cleanup import LAST_PRUNE
from core.hooks import DashboardFigure, app_hooks
from core.models import SiteState
from core.play.game import GAMES


def dashboard_figures() -> list[DashboardFigure]:
    from_apps = [figure for hooks in app_hooks() for figure in hooks.dashboard_figures()]
    return [*_todays_figures(), *from_apps, _last_prune()]


def _todays_figures() -> list[DashboardFigure]:
    since = clock.midnight(clock.today())
    finishes = sum(
        game.results.objects.filter(touched__gte=since, finished__gte=since).count() for game in GAMES.values()
    )
    return [
        DashboardFigure("Players today", f"{Player.objects.filter(seen__gte=since).count():,}"),
        DashboardFigure("Finishes today", f"{finishes:,}"),
        DashboardFigure("Sign-ups today", f"{User.objects.filter(date_joined__gte=since).count():,}"),
    ]


def _last_prune() -> DashboardFigure:
    state = SiteState.objects.filter(name=LAST_PRUNE).first()
    if state is None:
        return DashboardFigure("Last prune", "never", worrying=True)
    when = datetime.fromisoformat(state.value)
    return DashboardFigure(
        "Last prune", f"{timesince(when, depth=1)} ago", worrying=timezone.now() - when > 2 * clock.DAY
    )
