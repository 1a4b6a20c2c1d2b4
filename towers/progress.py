"""The campaigns as one player has lit them."""

from dataclasses import dataclass

from core.accounts.visitor import Visitor
from core.play.models import CAMPAIGN
from towers.catalog import CampaignListing, StreetListing, catalog
from towers.deal import TowerDeal
from towers.models import TowerResult
from towers.skyline import Skyline, SkylineTower


@dataclass(frozen=True)
class CampaignProgress(Skyline):
    listing: CampaignListing
    streets: list[tuple[StreetListing, list[SkylineTower]]]
    has_latest_finish: bool = False

    @property
    def short_of_stars(self) -> list[SkylineTower]:
        return [tower for tower in self.towers if 0 < tower.stars < 3]

    @property
    def perfect(self) -> int:
        return sum(tower.stars == 3 for tower in self.towers)

    @property
    def nearby(self) -> list[SkylineTower]:
        """Five towers, among them the one to play next."""
        towers = self.towers
        start = min(towers.index(self.next) // 5 * 5 if self.next else len(towers), max(len(towers) - 5, 0))
        return towers[start : start + 5]


def campaign_progress(visitor: Visitor, drafts: bool = False) -> list[CampaignProgress]:
    results = TowerResult.objects.filter(player=visitor.player, series=CAMPAIGN, stars__gt=0)
    latest_first = results.order_by("-finished").values_list("puzzle", "stars")
    stars = dict(latest_first) if visitor.known else {}
    latest = next(iter(stars), None)
    return [_progress(listing, stars, latest) for listing in (catalog().listings if drafts else catalog().public)]


def current_campaign(campaigns: list[CampaignProgress]) -> CampaignProgress | None:
    """The one to go on with: the one last played if some of it is left, or else the first that is unfinished."""
    public = [campaign for campaign in campaigns if campaign.listing.public]
    return min(public, key=lambda campaign: (not campaign.next, not campaign.has_latest_finish), default=None)


def _progress(listing: CampaignListing, stars: dict[str, int], latest: str | None) -> CampaignProgress:
    streets = [(street, [_on_skyline(deal, stars) for deal in street.deals]) for street in listing.streets]
    return CampaignProgress(
        towers=[tower for _, towers in streets for tower in towers],
        listing=listing,
        streets=streets,
        has_latest_finish=any(deal.name == latest for deal in listing.deals),
    )


def _on_skyline(deal: TowerDeal, stars: dict[str, int]) -> SkylineTower:
    return SkylineTower(deal.path, deal.title, deal.puzzle.plan, deal.look, stars.get(deal.name, 0))
