"""Start, today's address, and the archive."""

from datetime import date
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core import clock
from core.accounts.visitor import SiteRequest
from core.daily import days
from core.daily.game import DAILY, DailyGame, DailyRace, daily_games
from core.play.puzzle_request import PuzzleRequest
from core.play.run import Run
from core.play.views import button_view


@button_view
def start(asked: PuzzleRequest) -> Run | str | None:
    race = asked.race
    if not isinstance(race, DailyRace):
        raise Http404("Only a daily puzzle has a clock to start.")
    # The cover was left open overnight. A race that did start in time, on this device or another, goes on.
    if race.day < clock.today() and not (race.is_open and race.entry(asked.visitor.player_id)):
        return f"{race.game.daily_path(clock.today())}?stale=1"
    race.start(asked)
    return asked.unless_covered(asked.new_run(0))


@require_safe
@never_cache
def today(request: SiteRequest, game: DailyGame[Any]) -> HttpResponse:
    return redirect(game.daily_path(clock.today()))


@require_safe
def archive(request: SiteRequest, game: DailyGame[Any]) -> HttpResponse:
    last = clock.today()
    years = {str(year): year for year in range(last.year, days.FIRST_DAY.year - 1, -1)}
    year = years.get(request.GET.get("year", str(last.year)))
    if year is None:
        raise Http404(f"The archive runs from {days.FIRST_DAY.year} to {last.year}.")
    results = game.results.objects.filter(player=request.visitor.player_id, series=DAILY)
    stars = {days.day_of(name): count for name, count in results.values_list("puzzle", "stars")}
    shown = days.months(date(year, 1, 1), min(last, date(year, 12, 31)), stars, game.daily_path)
    context = {
        "game": game,
        "games": daily_games(),
        "months": shown,
        "years": years.values(),
        "year": year,
        "lit": sum(month.lit for month in shown),
        "puzzles": sum(month.puzzles for month in shown),
    }
    return render(request, "daily/archive.html", context)


def daily_routes(game: DailyGame[Any]) -> list[URLPattern]:
    """Returns the routes for today's puzzle and Start. Include them under the game's prefix, before `routes`."""
    return [
        path("daily", today, {"game": game}, name="today"),
        path("<name>/start", start, {"game": game}, name="start"),
    ]
