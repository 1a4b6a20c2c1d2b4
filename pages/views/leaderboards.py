"""The public leaderboards."""

from calendar import monthrange
from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from core import clock
from core.accounts.visitor import SiteRequest
from core.daily import days
from core.daily.game import DailyGame, daily_game_or_404, daily_games
from core.daily.usual import UsualTime, usual_time
from core.leaderboards import histogram, keys
from core.leaderboards.ranking import NEIGHBOURS, TOP, Leaderboard


@require_safe
def today(request: SiteRequest) -> HttpResponse:
    races = []
    for game in daily_games():
        leaderboard = _as_seen_by(request, keys.race(game.slug, clock.today()), length=10, neighbours=0)
        races.append((game, leaderboard, _usual_time(leaderboard, game, clock.today())))
    return _render(request, "leaderboards/today.html", races=races, wait=clock.until_tomorrow())


@require_safe
def week(request: SiteRequest, when: str = "") -> HttpResponse:
    day = days.day_in(when) if when else clock.today()
    return _render_period(request, "leaderboards/week.html", keys.week(day), clock.monday(day), clock.sunday(day))


@require_safe
def month(request: SiteRequest, when: str = "") -> HttpResponse:
    day = days.day_in(when) if when else clock.today()
    first, last = day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])
    return _render_period(request, "leaderboards/month.html", keys.month(day), first, last)


@require_safe
def campaign_stars(request: SiteRequest) -> HttpResponse:
    return _render(request, "leaderboards/stars.html", leaderboard=_as_seen_by(request, keys.CAMPAIGN_STARS))


@require_safe
def streaks(request: SiteRequest) -> HttpResponse:
    return _render(request, "leaderboards/streaks.html", leaderboard=_as_seen_by(request, keys.streaks(clock.today())))


@require_safe
def race(request: SiteRequest, slug: str, when: str) -> HttpResponse:
    game, day = daily_game_or_404(slug), days.day_in(when)
    earlier, later = days.earlier_and_later(day, day)
    leaderboard = _as_seen_by(request, keys.race(slug, day))
    return _render(
        request,
        "leaderboards/race.html",
        game=game,
        day=day,
        puzzle_url=game.daily_path(day),
        leaderboard=leaderboard,
        bars=histogram.bars(leaderboard),
        usual=_usual_time(leaderboard, game, day),
        earlier=earlier,
        later=later,
    )


@require_safe
def race_json(request: HttpRequest, slug: str, when: str) -> HttpResponse:
    game, day = daily_game_or_404(slug), days.day_in(when)
    leaderboard = Leaderboard(keys.race(game.slug, day))
    entries = [
        {"rank": row.rank, "name": row.name, "presses": row.presses, "seconds": row.seconds, "helped": row.helped > 0}
        for row in leaderboard.top
    ]
    return JsonResponse({"game": slug, "date": day, "finishers": leaderboard.total, "entries": entries})


def _usual_time(leaderboard: Leaderboard, game: DailyGame[Any], day: date) -> UsualTime | None:
    return usual_time(leaderboard.own.player_id, game.slug, day) if leaderboard.own else None


def _as_seen_by(request: SiteRequest, key: str, length: int = TOP, neighbours: int = NEIGHBOURS) -> Leaderboard:
    visitor = request.visitor
    return Leaderboard(key, visitor.player if visitor.known else None, visitor.name, length, neighbours)


def _render_period(request: SiteRequest, template: str, key: str, first: date, last: date) -> HttpResponse:
    earlier, later = days.earlier_and_later(first, last)
    leaderboard = _as_seen_by(request, key)
    return _render(request, template, leaderboard=leaderboard, first=first, last=last, earlier=earlier, later=later)


def _render(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    return render(request, template, {"today": clock.today(), **context})
