"""A league's own leaderboards: its members' standings, ranked among themselves."""

from dataclasses import dataclass
from typing import Any

from core import clock
from core.daily.game import DailyGame, daily_games
from core.leaderboards import keys
from core.leaderboards.models import Standing
from core.leaderboards.ranking import RankedRow, rank_scores
from core.leaderboards.scores import count_score
from core.leagues.models import League


@dataclass(frozen=True)
class LeagueRankings:
    races: list[tuple[DailyGame[Any], list[RankedRow]]]
    week: list[RankedRow]
    campaign: list[RankedRow]  # every member, with or without stars


def rank_league(league: League, own_name: str) -> LeagueRankings:
    today = clock.today()
    names = dict(league.members.filter(is_active=True).values_list("player", "username"))
    races = {game: keys.race(game.slug, today) for game in daily_games()}
    scores: dict[str, dict[str, int]] = {key: {} for key in (*races.values(), keys.week(today))}
    scores[keys.CAMPAIGN_STARS] = dict.fromkeys(names.values(), count_score(0))
    standings = Standing.objects.filter(player__in=names, leaderboard__in=scores)
    for key, player, score in standings.values_list("leaderboard", "player", "score"):
        scores[key][names[player]] = score

    def rows(key: str) -> list[RankedRow]:
        return list(rank_scores(sorted((score, name, 0) for name, score in scores[key].items()), own_name))

    return LeagueRankings(
        races=[(game, rows(key)) for game, key in races.items()],
        week=rows(keys.week(today)),
        campaign=rows(keys.CAMPAIGN_STARS),
    )
