"""The end of a campaign."""

from dataclasses import dataclass
from functools import lru_cache

from django.utils.safestring import SafeString

from core.accounts.visitor import Visitor
from core.picture.fireworks import fireworks
from core.play.board import still
from towers.catalog import CampaignListing, catalog
from towers.deal import TowerDeal
from towers.models import Campaign, TowerResult
from towers.progress import CampaignProgress
from towers.scene.hill_town import Building, hill_town

_BURSTS_OVER_TOWER = ((345, 70), (620, 135), (210, 130), (770, 90))
_BURSTS_OVER_TOWN = ((470, 130), (930, 110), (560, 62), (850, 210), (250, 170), (1120, 260))


@dataclass(frozen=True)
class Finale:
    """Where a campaign stands for a player who has just lit its last tower, or the last that was dark."""

    campaign: Campaign
    dark: list[TowerDeal]

    @property
    def celebration(self) -> SafeString:
        return SafeString("" if self.dark else fireworks(*_BURSTS_OVER_TOWER))


def finale_after(deal: TowerDeal, visitor: Visitor) -> Finale | None:
    """Returns None where the campaign simply goes on to its next tower."""
    listing = next((listing for listing in catalog().public if deal in listing.deals), None)
    if listing is None or not visitor.known:
        return None
    lit = _in_order_of_lighting(listing, visitor)
    if deal.name not in lit:
        return None
    dark = [other for other in listing.deals if other.name not in lit]
    has_completed_it = not dark and lit[-1] == deal.name
    return Finale(listing.campaign, dark) if has_completed_it or not deal.next else None


def _in_order_of_lighting(listing: CampaignListing, visitor: Visitor) -> list[str]:
    names = [deal.name for deal in listing.deals]
    results = TowerResult.objects.filter(player=visitor.player, puzzle__in=names, stars__gt=0)
    return [result.puzzle for result in sorted(results, key=lambda result: result.first_finished or result.touched)]


def town_picture(progress: CampaignProgress) -> SafeString:
    return _town_picture(tuple(Building(tower.plan, tower.look, tower.stars > 0) for tower in progress.towers))


@lru_cache(maxsize=4)  # each is up to 300 KB
def _town_picture(buildings: tuple[Building, ...]) -> SafeString:
    is_complete = all(building.is_lit for building in buildings)
    sky = fireworks(*_BURSTS_OVER_TOWN) if is_complete else ""
    return still(hill_town(buildings), marks=sky)
