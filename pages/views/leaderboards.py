"""The public leaderboards."""

from calendar import monthrange
from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from core import clock
from core.accounts.visitor import SiteRequest
from core.charts import histogram
from core.daily import days
from core.daily.game import daily_game_or_404, daily_games
from core.daily.ranking import Leaderboard, usual_time
from core.daily.scores import STARS_KEY, month_key, race_key, streak_key, week_key
from core.guards.origin import allow_own_scripts

FEWEST_FOR_HISTOGRAM = 20  # fewer finishers make only a bar or two


@require_safe
@allow_own_scripts
def today(request: SiteRequest) -> HttpResponse:
    day, races = clock.today(), []
    for game in daily_games():
        leaderboard = _as_seen_by(request, race_key(game.slug, day), length=10, neighbours=0)
        usual = leaderboard.you and usual_time(request.visitor.player_id, game.slug, day)
        races.append((game, leaderboard, usual, _day_to_link(game.slug, day, leaderboard)))
    return _render(request, "leaderboards/today.html", races=races)


@require_safe
def week(request: SiteRequest, when: str = "") -> HttpResponse:
    day = days.day_in(when) if when else clock.today()
    return _render_period(request, "leaderboards/week.html", week_key(day), clock.monday(day), clock.sunday(day))


@require_safe
def month(request: SiteRequest, when: str = "") -> HttpResponse:
    day = days.day_in(when) if when else clock.today()
    first, last = day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])
    return _render_period(request, "leaderboards/month.html", month_key(day), first, last)


@require_safe
def campaign_stars(request: SiteRequest) -> HttpResponse:
    return _render(request, "leaderboards/stars.html", leaderboard=_as_seen_by(request, STARS_KEY))


@require_safe
def streaks(request: SiteRequest) -> HttpResponse:
    in_grace = days.day_in_grace()
    leaderboard = _as_seen_by(request, streak_key(in_grace or clock.today()))
    return _render(request, "leaderboards/streaks.html", leaderboard=leaderboard, in_grace=in_grace)


@require_safe
def race(request: SiteRequest, slug: str, when: str) -> HttpResponse:
    game, day = daily_game_or_404(slug), days.day_in(when)
    earlier, later = days.earlier_and_later(day, day)
    leaderboard = _as_seen_by(request, race_key(slug, day))
    you = leaderboard.you
    bars = histogram(leaderboard.times(), you.seconds if you else None)
    return _render(
        request,
        "leaderboards/race.html",
        game=game,
        day=day,
        puzzle_url=game.daily_path(day),
        leaderboard=leaderboard,
        bars=bars if leaderboard.total >= FEWEST_FOR_HISTOGRAM else [],
        usual=you and usual_time(request.visitor.player_id, slug, day),
        earlier=earlier,
        later=later,
    )


@require_safe
def race_json(request: HttpRequest, slug: str, when: str) -> HttpResponse:
    game, day = daily_game_or_404(slug), days.day_in(when)
    leaderboard = Leaderboard(race_key(game.slug, day))
    entries = [
        {"rank": row.rank, "name": row.name, "presses": row.presses, "seconds": row.seconds, "helped": row.helped > 0}
        for row in leaderboard.top
    ]
    return JsonResponse({"game": slug, "date": day, "finishers": leaderboard.total, "entries": entries})


def _as_seen_by(request: SiteRequest, key: str, **sizes: int) -> Leaderboard:
    visitor = request.visitor
    return Leaderboard(key, visitor.player_id if visitor.has_cookie else None, visitor.name, **sizes)


def _day_to_link(game: str, day: date, leaderboard: Leaderboard) -> date | None:
    """Returns today if its table has a row, or else yesterday if that has. Nobody is sent to an empty table."""
    if leaderboard.top or leaderboard.you:
        return day
    yesterday = day - clock.DAY
    return yesterday if Leaderboard(race_key(game, yesterday), length=1).top else None


def _render_period(request: SiteRequest, template: str, key: str, first: date, last: date) -> HttpResponse:
    earlier, later = days.earlier_and_later(first, last)
    leaderboard = _as_seen_by(request, key)
    return _render(request, template, leaderboard=leaderboard, first=first, last=last, earlier=earlier, later=later)


def _render(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    return render(request, template, {"today": clock.today(), **context})
