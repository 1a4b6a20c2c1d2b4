"""What campaign towers are worth: the stars of each, retired ones included."""

from uuid import UUID

from django.db.models import Sum

from core.leaderboards import keys
from core.leaderboards.scores import Score, count_score
from core.play.game import GAMES
from core.play.models import CAMPAIGN


def campaign_stars(player: UUID) -> int:
    results = (game.results.objects.filter(player=player, series=CAMPAIGN) for game in GAMES.values() if game.campaigns)
    return sum(rows.aggregate(stars=Sum("stars", default=0))["stars"] for rows in results)


def campaign_scores(player: UUID) -> dict[str, Score]:
    stars = campaign_stars(player)
    return {keys.CAMPAIGN_STARS: Score(count_score(stars))} if stars else {}
