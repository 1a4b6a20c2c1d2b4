"""The public boards."""

from datetime import date
from typing import Any

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from core import clock
from core.accounts.visitor import SiteRequest
from core.daily import days
from core.daily.game import DailyGame, daily_games
from core.leaderboards import histogram, keys
from core.leaderboards.ranking import TOP, Leaderboard
from core.text import shorten

_SUMS = "Stars of the daily entries of both games, then least total time."
# The title, rule, unit and board of each leaderboard that spans days.
LONGER = {
    "week": ("This week", f"{_SUMS} Weeks begin on Monday.", "Stars", keys.week),
    "month": ("This month", _SUMS, "Stars", keys.month),
    "stars": ("Campaign stars", "All the stars earned on campaign towers.", "Stars", lambda day: keys.CAMPAIGN_STARS),
    "streaks": (
        "Streaks",
        "Days in a row with a daily entry, helped or not. One missed day in seven is forgiven.",
        "Days",
        keys.streaks,
    ),
}


@require_safe
def overview(request: SiteRequest) -> HttpResponse:
    today = clock.today()
    races = [(game, _table(request, keys.race(game.slug, today), length=10)) for game in daily_games()]
    return _page(request, "overview", races=races, day=today)


@require_safe
def longer(request: SiteRequest, kind: str) -> HttpResponse:
    title, rule, unit, board = LONGER[kind]
    table = _table(request, board(clock.today()))
    return _page(
        request, "longer", title=title, rule=rule, unit=unit, table=table, timed=kind in ("week", "month"), tab=kind
    )


@require_safe
def race(request: SiteRequest, slug: str, when: str) -> HttpResponse:
    game, day = _race_in(slug, when)
    table = _table(request, keys.race(slug, day))
    earlier, later = day - clock.DAY if day > days.FIRST_DAY else None, day + clock.DAY if day < clock.today() else None
    return _page(
        request,
        "race",
        game=game,
        day=day,
        table=table,
        bars=histogram.bars(table),
        earlier=earlier,
        later=later,
        tab=slug,
    )


@require_safe
def race_json(request: SiteRequest, slug: str, when: str) -> HttpResponse:
    _, day = _race_in(slug, when)
    table = Leaderboard(keys.race(slug, day))
    fields = ("rank", "name", "presses", "seconds", "helped")
    entries = [{field: getattr(row, field) for field in fields} for row in table.top]
    return JsonResponse({"game": slug, "date": day, "finishers": table.total, "entries": entries})


def _race_in(slug: str, when: str) -> tuple[DailyGame[Any], date]:
    for game in daily_games():
        if game.slug == slug:
            return game, days.day_in(when)
    raise Http404(f"There is no daily race called “{shorten(slug)}”.")


def _table(request: SiteRequest, board: str, length: int = TOP) -> Leaderboard:
    visitor = request.visitor
    return Leaderboard(
        board, visitor.player if visitor.known else None, visitor.user.username if visitor.user else "", length
    )


def _page(request: SiteRequest, template: str, **context: Any) -> HttpResponse:
    tabs = [(game.slug, f"{game.slug}/{clock.today()}", game.noun) for game in daily_games()]
    tabs += [(kind, kind, title) for kind, (title, *_) in LONGER.items()]
    return render(request, f"daily/{template}.html", {"tabs": tabs, "wait": clock.until_tomorrow(), **context})
