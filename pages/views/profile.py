"""A player's own page, and the public page of an account."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from statistics import mean, median
from typing import Any, NamedTuple
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from albums.models import SavedAlbum
from core import clock
from core.accounts.models import User
from core.accounts.visitor import SiteRequest
from core.charts import LineChart, Point, line_chart, time_line
from core.daily.days import months
from core.daily.models import Entry, open_day
from core.daily.ranking import RECENT
from core.daily.scores import ScoredEntry, best_streak, streak_on
from core.daily.standings import campaign_stars
from core.guards.origin import allow_own_scripts
from lanterns.models import level_progress
from pages.views.home import DAILY_GAMES, Daily
from towers.campaigns.progress import campaign_progress
from towers.grid import best_table
from towers.logic.game import solved_results
from towers.models import TowerResult
from towers.packs.models import Pack, PackResult


@require_safe
@allow_own_scripts
def me(request: SiteRequest) -> HttpResponse:
    visitor = request.visitor
    albums = SavedAlbum.objects.filter(owner=visitor.player_id).defer("text").order_by("-made")
    entries = _entries(visitor.player_id)
    trends, sizes = list(_trends(entries)), best_table(visitor)
    context = {
        "trends": trends,
        "has_charts": any(trend.before for trend in trends),
        "campaigns": [progress for progress in campaign_progress(visitor) if progress.lit],
        "sizes": sizes if any(best for row in sizes for *_level, best in row["bests"]) else [],
        "levels": [progress for progress in level_progress(visitor) if progress.won],
        "logic_towers": solved_results(visitor).count(),
        "random_towers": TowerResult.objects.filter(player=visitor.player_id, series="random", stars__gt=0).count(),
        "pack_towers": PackResult.objects.filter(player=visitor.player_id, stars__gt=0).count(),
        "packs": Pack.objects.filter(author=visitor.user).for_tiles() if visitor.user else [],
        "page": Paginator(albums, 24).get_page(request.GET.get("page")),
    }
    return render(request, "pages/me.html", context | _record_context(visitor.player_id, entries))


@require_safe
def player(request: SiteRequest, name: str) -> HttpResponse:
    user = User.objects.named(name).filter(is_active=True).select_related("player").first()
    if user and user.is_pupil and user == request.visitor.user:
        return redirect("pages:me")
    if user is None or user.is_pupil or not (user.player.listed or user == request.visitor.user):
        raise Http404(_("There is no such player, or they keep their page private."))
    record = _record_context(user.player.id, _entries(user.player.id))
    packs = Pack.objects.featured().filter(author=user).for_tiles()
    return render(request, "pages/player.html", {"shown": user, "packs": packs} | record)


def _entries(player: UUID) -> list[ScoredEntry]:
    return Entry.objects.filter(player=player).order_by("day").scored()


def _record_context(player: UUID, entries: list[ScoredEntry]) -> dict[str, Any]:
    stars: Counter[date] = Counter()
    for entry in entries:
        stars[entry.day] += entry.stars
    today, still_open = clock.today(), open_day(player)
    first = max(min(stars, default=today), today.replace(day=1) - 330 * clock.DAY)
    streak = streak_on(stars, today, still_open)
    return {
        "campaign_stars": campaign_stars(player),
        "daily_stars": stars.total(),
        "streak": streak,
        "best_streak": max(streak, best_streak(stars)),
        "days_played": len(stars),
        "months": months(first, today, stars, open_day=still_open),
    }


class Averages(NamedTuple):
    """How a player did over a stretch of entries."""

    seconds: int  # the median
    over_par: float  # the mean

    @classmethod
    def of(cls, times: list[Point], over_par: list[Point]) -> "Averages":
        return cls(round(median(point.value for point in times)), mean(point.value for point in over_par))


class Trend(NamedTuple):
    """How a player's time and presses over par have moved in one daily game."""

    game: Daily
    lately: Averages  # the later half of the recent entries
    before: Averages | None
    time: LineChart
    over_par: LineChart


def _trends(entries: list[ScoredEntry]) -> Iterator[Trend]:
    for game in DAILY_GAMES:
        recent = [entry for entry in entries if entry.game == game.slug][-RECENT:]
        if not recent:
            continue
        times = [Point(entry.day, entry.seconds, entry.helped) for entry in recent]
        over_par = [
            Point(entry.day, 0 if entry.stars == 3 else entry.presses - _par(game, entry.day), entry.helped)
            for entry in recent
        ]
        half = len(recent) // 2
        yield Trend(
            game=game,
            lately=Averages.of(times[half:], over_par[half:]),
            before=Averages.of(times[:half], over_par[:half]) if half else None,
            time=time_line(times),
            over_par=line_chart(
                over_par, lambda presses: f"+{presses}" if presses else pgettext("on a chart", "par"), least_top=4
            ),
        )


@lru_cache(maxsize=4096)
def _par(game: Daily, day: date) -> int:
    """Dealing a day takes milliseconds, and most players ask about the same few days."""
    return game.daily(day).puzzle.par
