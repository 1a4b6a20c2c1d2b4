"""Start, today's address, a friend's challenge, and the archive."""

from datetime import date
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from core import clock
from core.accounts.visitor import SiteRequest
from core.daily import days
from core.daily.challenge import greeting
from core.daily.game import DAILY, DailyGame, DailyRace, daily_games
from core.daily.models import open_day
from core.picture.poster import LAMP, MUTED, PLAIN, Line, can_draw, poster
from core.play.game import Deal, Game
from core.play.puzzle_request import PuzzleRequest
from core.play.run import Run
from core.play.views import button_view, play, render_cover
from core.text import counted_presses, duration

_NO_CHALLENGE = gettext_lazy("Only a daily puzzle can be sent as a challenge.")


@button_view
def start(asked: PuzzleRequest) -> Run | str | None:
    race = _race_or_404(asked.game, asked.deal, _("Only a daily puzzle has a clock to start."))
    # The cover was left open overnight. A race that did start in time, on this device or another, goes on.
    if "practice" not in asked.request.GET and race.is_over_for(asked.visitor.player_id):
        return f"{race.game.daily_path(clock.today())}?stale=1"
    race.start(asked)
    return asked.unless_covered(asked.new_run(0))


@require_safe
def challenge(request: SiteRequest, game: DailyGame[Any], name: str, token: str) -> HttpResponseBase:
    """Serves the puzzle's own page, which finds the token in the address. A redirect would cost a round trip."""
    asked = PuzzleRequest(request, game, name, 0)
    race = _race_or_404(game, asked.deal, _NO_CHALLENGE)
    duel = race.duel(request)
    if duel is None or duel.is_own:
        return play(request, game, name)
    # An earlier day has no cover, but the friend should read the challenge before their time starts.
    is_late = duel.yours is None and race.is_over_for(request.visitor.player_id)
    response = render_cover(asked) if is_late else play(request, game, name)
    duel.challenge.remember(response, request.visitor)
    return response


@require_safe
def challenge_preview(request: SiteRequest, game: DailyGame[Any], name: str, token: str) -> HttpResponse:
    race = _race_or_404(game, game.deal(name, request), _NO_CHALLENGE)
    challenge = race.challenge(request)
    if challenge is None:
        return redirect(game.reverse("preview", race.deal))
    attempt, sender = challenge.attempts[game], challenge.sender()[1]
    lines = (
        Line(greeting(sender if can_draw(sender) else ""), 46, PLAIN, 130),
        Line(_("Beat %(presses)s") % {"presses": counted_presses(attempt.presses)}, 96, LAMP, 270),
        Line(pgettext("time taken", "in %(time)s") % {"time": duration(attempt.seconds)}, 96, LAMP, 380),
        Line(attempt.conditions and _("Done %(conditions)s") % {"conditions": attempt.conditions}, 36, PLAIN, 445),
        Line(f"{game.noun}, {clock.long_date(race.day)}", 34, MUTED, 525),
        Line(settings.SITE_NAME, 34, LAMP, 572),
    )
    response = HttpResponse(_challenge_picture(game, race.day, lines), content_type="image/png")
    patch_cache_control(response, public=True, max_age=600)  # briefly, because its name may stop being public
    return response


@lru_cache(maxsize=16)
def _challenge_picture(game: DailyGame[Any], day: date, lines: tuple[Line, ...]) -> bytes:
    """It has the cover's scene even after the day, so that it spoils nothing for a friend who comes late."""
    return poster(game.covered(game.daily(day)), lines)


def _race_or_404(game: Game[Any], deal: Deal[Any], reason: StrOrPromise) -> DailyRace:
    race = game.race(deal)
    if not isinstance(race, DailyRace):
        raise Http404(str(reason))
    return race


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
        raise Http404(
            _("The archive runs from %(first)s to %(last)s.") % {"first": days.FIRST_DAY.year, "last": last.year}
        )
    results = game.results.objects.filter(player=request.visitor.player_id, series=DAILY)
    stars = {days.day_of(name): count for name, count in results.values_list("puzzle", "stars")}
    shown = days.months(
        date(year, 1, 1),
        min(last, date(year, 12, 31)),
        stars,
        game.daily_path,
        open_day=open_day(request.visitor.player_id, game.slug),
    )
    context = {
        "game": game,
        "games": daily_games(),
        "months": shown,
        "years": list(years.values()),
        "year": year,
        "lit": sum(month.lit for month in shown),
        "puzzles": sum(month.puzzles for month in shown),
    }
    return render(request, "daily/archive.html", context)


def daily_routes(game: DailyGame[Any]) -> list[URLPattern]:
    """Returns the routes for today's puzzle, Start and challenges. Include them before the game's `routes`."""
    return [
        path("daily", today, {"game": game}, name="today"),
        path("<name>/start", start, {"game": game}, name="start"),
        path("<name>/beat/<token>", challenge, {"game": game}, name="challenge"),
        path("<name>/beat/<token>/preview.png", challenge_preview, {"game": game}, name="challenge_preview"),
    ]
