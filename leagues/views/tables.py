"""The members' race tables."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from core import clock
from core.accounts.visitor import AccountRequest
from core.daily.days import day_in, earlier_and_later
from core.daily.game import daily_game_or_404, daily_games
from core.guards.origin import allow_own_scripts
from leagues.models import League
from leagues.rankings import DayEntries, member_names, rank_campaign, street_of, week_grid, weekdays
from leagues.views.access import league_view, render_league
from leagues.winners import first_open_week, judge_weeks, rank_winners, won_weeks


@allow_own_scripts
@require_safe
@league_view(with_races=True)
def week(request: AccountRequest, league: League, when: str = "") -> HttpResponse:
    day = day_in(when) if when else clock.today()
    monday, memberships = clock.monday(day), league.memberships.in_week_of(day)
    earlier, later = earlier_and_later(monday, clock.sunday(day), since=league.made.date())
    judge_weeks(league)
    # This week has no winner yet, so it shows last week's.
    won = won_weeks(league.wins.filter(week=monday if later else monday - 7 * clock.DAY))
    grid = week_grid(memberships, day, request.user.username)
    context = {
        "days": weekdays(day),
        "grid": grid,
        "street": street_of(grid),
        "shows_invite": True,
        "won": won[0] if won else None,
        "is_over": monday < first_open_week(),
        "earlier": earlier,
        "later": later,
    }
    return render_league(request, "leagues/week.html", league, context)


@require_safe
@league_view(with_races=True)
def today(request: AccountRequest, league: League) -> HttpResponse:
    memberships = league.memberships.active()
    names, entries = member_names(memberships), DayEntries(memberships, clock.today())
    races = [(game, entries.ranking(names, request.user.username, game.slug)) for game in daily_games()]
    return render_league(request, "leagues/today.html", league, {"races": races})


@require_safe
@league_view(with_races=True)
def race(request: AccountRequest, league: League, game_slug: str, when: str) -> HttpResponse:
    game, day = daily_game_or_404(game_slug), day_in(when)
    memberships = league.memberships.in_week_of(day)
    earlier, later = earlier_and_later(day, day, since=clock.monday(league.made.date()))
    names, entries = member_names(memberships), DayEntries(memberships, day, game.slug)
    ranking = entries.ranking(names, request.user.username, game.slug)
    context = {"game": game, "day": day, "ranking": ranking, "earlier": earlier, "later": later}
    return render_league(request, "leagues/race.html", league, context)


@require_safe
@league_view(with_races=True)
def campaign_stars(request: AccountRequest, league: League) -> HttpResponse:
    rows = rank_campaign(league.memberships.active(), request.user.username)
    context = {"rows": rows, "with_stars": [row for row in rows if row.amount]}
    return render_league(request, "leagues/stars.html", league, context)


@require_safe
@league_view(with_races=True)
def winners(request: AccountRequest, league: League) -> HttpResponse:
    judge_weeks(league)
    context = {
        "page": Paginator(won_weeks(league.wins.all()), 52).get_page(request.GET.get("page")),
        "champions": rank_winners(league.wins.all(), league.memberships.active(), request.user.username),
    }
    return render_league(request, "leagues/winners.html", league, context)
