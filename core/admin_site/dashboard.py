"""What the admin's front page shows."""

from collections.abc import Sequence
from datetime import date, datetime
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
from core.models import SiteState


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
        "figures": [*_todays_figures(today), *from_apps, _last_prune()],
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


def _last_prune() -> DashboardFigure:
    state = SiteState.objects.filter(name=LAST_PRUNE).first()
    if state is None:
        return DashboardFigure("Last prune", "never", worrying=True)
    when = datetime.fromisoformat(state.value)
    return DashboardFigure(
        "Last prune", f"{timesince(when, depth=1)} ago", worrying=timezone.now() - when > 2 * clock.DAY
    )
