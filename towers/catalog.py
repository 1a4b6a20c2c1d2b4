"""The campaigns and the daily schedule, kept in the process for a few seconds so that a move needs no query."""

import logging
import threading
import time
from dataclasses import dataclass, field
from datetime import date

from core import clock
from core.models import SiteState
from core.play.models import CAMPAIGN
from towers.deal import TowerDeal, is_for_reasoning
from towers.models import SCHOOL_STATE, Campaign, CampaignTower, ScheduledTower, Street
from towers.rules.plan import PlanError
from towers.scene.looks import LOOKS, look_for
from towers.stored_plans import tower_from_text

FRESH_SECONDS = 3.0
_logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class StreetListing:
    """Towers that follow each other in one street."""

    name: str
    idea: str
    deals: list[TowerDeal]


@dataclass(frozen=True)
class CampaignListing:
    campaign: Campaign
    public: bool
    streets: list[StreetListing]
    is_school: bool = False

    @property
    def deals(self) -> list[TowerDeal]:
        return [deal for street in self.streets for deal in street.deals]


@dataclass
class Catalog:
    rows: object = None  # what it was built from, to tell whether it is still current
    listings: list[CampaignListing] = field(default_factory=list)
    deals: dict[str, TowerDeal] = field(default_factory=dict)
    schedule: dict[date, tuple[str, str, str]] = field(default_factory=dict)  # name, look, plan
    faults: list[str] = field(default_factory=list)

    @property
    def public(self) -> list[CampaignListing]:
        return [listing for listing in self.listings if listing.public and listing.streets]


_catalog: Catalog | None = None
_stale_at = 0.0
_refreshing = threading.Lock()


def catalog() -> Catalog:
    """While the database is away, or another thread is asking it, the last catalog stands."""
    global _catalog, _stale_at
    if (_catalog is None or time.monotonic() >= _stale_at) and _refreshing.acquire(blocking=_catalog is None):
        try:
            _catalog = _load(_catalog)
        finally:
            _stale_at = time.monotonic() + FRESH_SECONDS
            _refreshing.release()
    assert _catalog is not None
    return _catalog


def invalidate() -> None:
    global _stale_at
    _stale_at = 0.0


def _load(known: Catalog | None) -> Catalog:
    tables = [list(model.objects.values_list()) for model in (Campaign, Street, CampaignTower, ScheduledTower)]
    school = SiteState.objects.filter(name=SCHOOL_STATE).values_list("value", flat=True).first()
    campaigns = Campaign.objects.select_related("designer__player")
    rows = (clock.today(), tables, school, [campaign.credit for campaign in campaigns.exclude(designer=None)])
    if known and known.rows == rows:
        return known
    fresh = Catalog(rows)
    for campaign in campaigns.prefetch_related("towers__street"):
        _add_campaign(fresh, campaign, is_school=str(campaign.pk) == school)
    fresh.schedule = {row.day: (row.name, row.look, row.plan) for row in ScheduledTower.objects.all()}
    for fault in fresh.faults:
        _logger.error("A tower is left out: %s", fault)
    return fresh


def _add_campaign(fresh: Catalog, campaign: Campaign, is_school: bool) -> None:
    rows = [row for row in campaign.towers.all() if _is_playable(row, fresh.faults)]
    listed = [row for row in rows if not row.retired]
    places = {row.pk: place for place, row in enumerate(listed)}
    paths = ["", *(row.get_absolute_url() for row in listed), ""]  # a tower's neighbours are at place and place + 2
    listing = CampaignListing(campaign, campaign.is_public(), [], is_school)
    for row in rows:
        place = places.get(row.pk)
        street = row.street or Street(name="")
        tower = tower_from_text(row.plan)
        deal = fresh.deals[row.slug] = TowerDeal(
            puzzle=tower,
            name=row.slug,
            path=row.get_absolute_url(),
            title=row.name,
            series=CAMPAIGN if listing.public else "",
            subtitle=(street.name or campaign.title) if listing.public else "Draft: nothing is recorded",
            previous="" if place is None else paths[place],
            next="" if place is None else paths[place + 2],
            look=row.look if row.look in LOOKS else look_for(row.slug),
            story=row.story,
            lesson=street.idea if is_school else "",
            takes_marks=is_for_reasoning(tower.plan),
        )
        if place is not None:
            if not listing.streets or listing.streets[-1].name != street.name:
                listing.streets.append(StreetListing(street.name, street.idea, []))
            listing.streets[-1].deals.append(deal)
    fresh.listings.append(listing)


def _is_playable(row: CampaignTower, faults: list[str]) -> bool:
    try:
        tower_from_text(row.plan)
    except PlanError as error:
        faults.append(f"{row.slug}: {error}")
        return False
    return True
