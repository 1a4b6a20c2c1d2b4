"""Start, today's address, and the archive."""

from datetime import date
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core import clock
from core.accounts.visitor import SiteRequest
from core.daily import days
from core.daily.calendars import months
from core.daily.entries import start_race
from core.daily.game import DAILY, DailyGame, daily_games
from core.guards.outage import read_or_default
from core.guards.ratelimits import client_network
from core.play.puzzle_request import PuzzleRequest
from core.play.run import Run
from core.play.views.buttons import button_view


@button_view
def start(puzzle_request: PuzzleRequest, request: SiteRequest) -> Run | str | None:
    game, deal, visitor = puzzle_request.game, puzzle_request.deal, puzzle_request.visitor
    if not isinstance(game, DailyGame) or deal.day is None:
        raise Http404("Only a daily puzzle has a clock to start.")
    visitor.check_may_write(status=429)
    if deal.day < clock.today():
        # The cover was left open overnight. A race that did start in time, on this device or another, goes on.
        is_racing = days.race_is_open(deal.day, timezone.now()) and game.entry(deal, visitor.player)
        if not is_racing:
            return f"{game.daily_path(clock.today())}?stale=1"
    start_race(game, deal, visitor, client_network(request))
    return puzzle_request.run_from_start()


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
    results = game.results.objects.filter(player=request.visitor.player, series=DAILY)
    earned: list[tuple[str, int]] = read_or_default([], lambda: list(results.values_list("puzzle", "stars")))
    stars = {days.day_of(name): count for name, count in earned}
    shown = months(date(year, 1, 1), min(last, date(year, 12, 31)), stars, game.daily_path)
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
