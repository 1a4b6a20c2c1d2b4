from uuid import UUID

from core.hooks import Hooks
from core.leaderboards.scores import count_in
from core.leagues.models import Membership, Win
from core.leagues.winners import reopen_weeks


def export_leagues(player: UUID) -> dict[str, object]:
    memberships = Membership.objects.filter(user__player=player).select_related("league").order_by("pk")
    wins = Win.objects.filter(user__player=player).select_related("league").order_by("week", "league")
    return {
        "leagues": [
            {"name": each.league.name, "owner": each.league.owner_id == each.user_id, "joined": each.joined}
            for each in memberships
        ],
        "league_wins": [{"league": win.league.name, "week": win.week, "stars": count_in(win.score)} for win in wins],
    }


hooks = Hooks(export_data=export_leagues, entries_revised=reopen_weeks)
