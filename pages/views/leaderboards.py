"""The public leaderboards."""

from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from core import clock
from core.accounts.visitor import SiteRequest
from core.daily import days
from core.daily.game import DailyGame, daily_games
from core.leaderboards import histogram, keys
from core.leaderboards.ranking import TOP, Leaderboard
from core.text import shorten


@require_safe
def today(request: SiteRequest) -> HttpResponse:
    races = [(game, _as_seen_by(request, keys.race(game.slug, clock.today()), length=10)) for game in daily_games()]
    return _render(request, "leaderboards/today.html", races=races, wait=clock.until_tomorrow())


@require_safe
def week(request: SiteRequest) -> HttpResponse:
    return _render(request, "leaderboards/week.html", leaderboard=_as_seen_by(request, keys.week(clock.today())))


@require_safe
def month(request: SiteRequest) -> HttpResponse:
    return _render(request, "leaderboards/month.html", leaderboard=_as_seen_by(request, keys.month(clock.today())))


@require_safe
def campaign_stars(request: SiteRequest) -> HttpResponse:
    return _render(request, "leaderboards/stars.html", leaderboard=_as_seen_by(request, keys.CAMPAIGN_STARS))


@require_safe
def streaks(request: SiteRequest) -> HttpResponse:
    return _render(request, "leaderboards/streaks.html", leaderboard=_as_seen_by(request, keys.streaks(clock.today())))


@require_safe
def race(request: SiteRequest, slug: str, when: str) -> HttpResponse:
    game, day = _race_or_404(slug, when)
    leaderboard = _as_seen_by(request, keys.race(slug, day))
    return _render(
        request,
        "leaderboards/race.html",
        game=game,
        day=day,
        puzzle_url=game.daily_path(day),
        leaderboard=leaderboard,
        bars=histogram.bars(leaderboard),
        earlier=day - clock.DAY if day > days.FIRST_DAY else None,
        later=day + clock.DAY if day < clock.today() else None,
    )


@require_safe
def race_json(request: HttpRequest, slug: str, when: str) -> HttpResponse:
    _, day = _race_or_404(slug, when)
    leaderboard = Leaderboard(keys.race(slug, day))
    entries = [
        {"rank": row.rank, "name": row.name, "presses": row.presses, "seconds": row.seconds, "helped": row.helped > 0}
        for row in leaderboard.top
    ]
    return JsonResponse({"game": slug, "date": day, "finishers": leaderboard.total, "entries": entries})


def _race_or_404(slug: str, when: str) -> tuple[DailyGame[Any], date]:
    for game in daily_games():
        if game.slug == slug:
            return game, days.day_in(when)
    raise Http404(f"There is no daily race called “{shorten(slug)}”.")


def _as_seen_by(request: SiteRequest, key: str, length: int = TOP) -> Leaderboard:
    visitor = request.visitor
    return Leaderboard(key, visitor.player if visitor.known else None, visitor.name, length)


def _render(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    return render(request, template, {"daily_games": daily_games(), "today": clock.today(), **context})
