"""What the admin's front page shows."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.timesince import timesince

from core import clock
from core.cleanup import LAST_PRUNE
from core.daily.game import daily_games
from core.figures.activity import Activity, last_rebuilt_day, recent_activity
from core.figures.charts import BarChart, count_chart
from core.figures.races import count_race
from core.hooks import DashboardFigure, app_hooks
from core.models import FAILED_BACKUP, LAST_BACKUP, SiteState


class Trend(NamedTuple):
    chart: BarChart
    yesterday: int
    highest: int
    total: int


def dashboard_context() -> dict[str, Any]:
    activity, rebuilt_to = recent_activity(), last_rebuilt_day()
    days, today = [each.day for each in activity], activity[-1]
    from_apps = [figure for hooks in app_hooks() for figure in hooks.dashboard_figures()]
    return {
        "figures": [*_todays_figures(today), *from_apps, _last_backup(), _last_prune()],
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
