from uuid import UUID

from core.hooks import Hooks
from core.leagues.models import League


def export_leagues(player: UUID) -> dict[str, object]:
    leagues = League.objects.filter(members__player=player).values_list("name", "owner__player")
    return {"leagues": [{"name": name, "owner": owner == player} for name, owner in leagues]}


hooks = Hooks(export_data=export_leagues)
