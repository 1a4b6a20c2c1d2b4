from uuid import UUID

from core.hooks import Hooks
from core.leaderboards.scores import count_in
from core.leagues.models import KeptLabel, Membership, Win
from core.leagues.winners import reopen_weeks


def export_leagues(player: UUID) -> dict[str, object]:
    memberships = Membership.objects.filter(user__player=player).select_related("league").order_by("pk")
    wins = Win.objects.filter(user__player=player).order_by("week", "league")
    labelled = (
        Membership.objects.filter(league__owner__player=player).exclude(label="").others().select_related("league")
    )
    kept = KeptLabel.objects.filter(league__owner__player=player).select_related("league").order_by("pk")
    # A league that they have left may have been renamed since.
    names = {each.league_id: each.league.name for each in memberships}
    return {
        "leagues": [
            {"name": each.league.name, "owner": each.league.owner_id == each.user_id, "joined": each.joined}
            for each in memberships
        ],
        "league_labels": [
            *({"league": each.league.name, "member": each.user.username, "label": each.label} for each in labelled),
            *({"league": each.league.name, "member": None, "label": each.label} for each in kept),
        ],
        "league_wins": [
            {"league": names.get(win.league_id), "week": win.week, "stars": count_in(win.score)} for win in wins
        ],
    }


hooks = Hooks(export_data=export_leagues, entries_revised=reopen_weeks)
