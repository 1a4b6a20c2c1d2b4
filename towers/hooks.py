from uuid import UUID

from core.hooks import Hooks
from towers.built_in import load_city, load_school
from towers.catalog import catalog
from towers.models import Campaign


def export_credits(player: UUID) -> dict[str, object]:
    return {"designed_campaigns": list(Campaign.objects.filter(designer__player=player).values("slug", "title"))}


# With the catalog read before the fork, every worker can deal the campaigns through an outage.
hooks = Hooks(initial_data={"city": load_city, "school": load_school}, warm_up=catalog, export_data=export_credits)
