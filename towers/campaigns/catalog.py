"""The campaigns and the daily schedule, and the one way to change them.

Each worker keeps them in memory, so that a move seldom needs a query.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from hashlib import sha256
from itertools import pairwise
from threading import Lock

from django.core.cache import cache
from django.db import transaction
from django.forms import model_to_dict
from django.urls import reverse
from django.utils.translation import gettext_lazy

from core import clock
from core.models import SiteState
from core.play.models import CAMPAIGN
from towers.deal import TowerDeal, is_for_reasoning, stored
from towers.models import SCHOOL_STATE, Campaign, CampaignTower, FrozenPlan, ScheduledTower, Street, tower_from_text
from towers.rules.plan import PlanError
from towers.scene.looks import LOOKS, look_for

FRESH_SECONDS = 3
_VERSION_KEY = "catalog-version"
_DRAFT = gettext_lazy("Draft: nothing is recorded")
_building = Lock()
_logger = logging.getLogger(__name__)

# For the first tower of each of Night School's lessons, the towers of the city that need it.
# A lesson that only introduces a wiring is all that the school has for that wiring.
_LESSONS = {
    "school-shape-1": "first-light",
    "school-edges-1": "corner-shop",
    "school-chase-1": "bakery mill sisters",
    "school-top-floor-1": "library laundry theatre infirmary five-by-five glasshouse palace great-beacon",
    "school-mirror-1": "chapel walk-up gatehouse terraces courtyard",
    "school-quiet-1": "grand",
    "school-wired-1": "jeweller foundry",
    "school-wired-3": "lighthouse",
    "school-far-1": "observatory",
    "school-far-3": "keep",
    "school-far-4": "stables",
}
_LESSON_OF = {tower: lesson for lesson, towers in _LESSONS.items() for tower in towers.split()}
# For any other tower. On the usual wiring, the presses that have no reason are mostly those that begin a chase.
_LESSON_ON_WIRING = {
    "plus": "school-top-floor-1",
    "diagonal": "school-wired-1",
    "ring": "school-wired-3",
    "wrap": "school-far-1",
    "rook": "school-far-3",
    "knight": "school-far-4",
}


@dataclass(frozen=True)
class StreetListing:
    """Towers that follow each other in one street. Its words are as they are stored, and not yet translated."""

    name: str
    idea: str
    deals: list[TowerDeal]


@dataclass(frozen=True)
class CampaignListing:
    campaign: Campaign
    public: bool
    streets: list[StreetListing]
    is_school: bool

    @property
    def deals(self) -> list[TowerDeal]:
        return [deal for street in self.streets for deal in street.deals]

    @property
    def slugs(self) -> list[str]:
        return [deal.name for deal in self.deals]


@dataclass(frozen=True)
class Catalog:
    listings: list[CampaignListing]
    deals: dict[str, TowerDeal]  # by slug, with the retired ones
    schedule: dict[date, tuple[str, str, str]]  # name, look, plan

    @property
    def public(self) -> list[CampaignListing]:
        return [listing for listing in self.listings if listing.public and listing.streets]


def catalog() -> Catalog:
    """It is built again only when its rows have changed, because pages are cached by the identity of their deals."""
    version = cache.get_or_set(_VERSION_KEY, _stored_version, FRESH_SECONDS)
    with _building:  # or each thread would solve every new plan, and a hard one takes seconds
        return _build(version, clock.today())


def invalidate() -> None:
    """Makes this worker see a change at once. The others see it within FRESH_SECONDS."""
    cache.delete(_VERSION_KEY)


@contextmanager
def publishing_changes() -> Iterator[None]:
    """Around every change to campaigns and their towers, so that they happen one at a time.

    Players' stars stay true, because a slug that has been public stands for one plan for ever. What is public is frozen
    before the change as well as after, because a campaign can open just by its date coming.
    """
    with transaction.atomic():
        SiteState.lock("campaigns")
        _freeze_public_towers()
        yield
        _freeze_public_towers()
    invalidate()


def _freeze_public_towers() -> None:
    public = [campaign for campaign in Campaign.objects.all() if campaign.is_public()]
    towers = CampaignTower.objects.filter(campaign__in=public).exclude(slug__in=FrozenPlan.objects.values("slug"))
    frozen = [FrozenPlan(slug=tower.slug, plan=tower.plan) for tower in towers]
    FrozenPlan.objects.bulk_create(frozen, ignore_conflicts=True)


def lesson_for(deal: TowerDeal) -> TowerDeal | None:
    """None for a tower that needs no lesson, and where a curator has withdrawn the lesson."""
    return school_tower(_LESSON_OF.get(deal.name))


def lesson_url(deal: TowerDeal) -> str:
    """Where to learn what a hint could not explain: in Night School if it has the lesson, or else in How it works."""
    wiring = deal.puzzle.plan.wiring
    if deal.takes_marks:
        return reverse("pages:how_it_works", fragment="by-hand")
    # A lesson does not send its pupil back to school.
    if not deal.lesson and (lesson := lesson_for(deal) or school_tower(_LESSON_ON_WIRING.get(wiring))):
        return lesson.path
    return reverse("pages:how_it_works", fragment="chasing" if wiring == "plus" else "by-hand")


def school_tower(slug: str | None) -> TowerDeal | None:
    """The tower that Night School came with under this slug, unless a curator has withdrawn it."""
    if slug is None:
        return None
    lessons = (lesson for listing in catalog().public if listing.is_school for lesson in listing.deals)
    # If a curator's tower already had the slug when the school was installed, the lesson's has a number added.
    return next((lesson for lesson in lessons if f"{lesson.name}-".startswith(f"{slug}-")), None)


def _stored_version() -> str:
    campaigns = [(model_to_dict(each), each.credit) for each in Campaign.objects.select_related("designer__player")]
    others = [list(model.objects.order_by("pk").values_list()) for model in (Street, CampaignTower, ScheduledTower)]
    return sha256(repr((campaigns, others)).encode()).hexdigest()


@lru_cache(maxsize=1)
def _build(version: str, today: date) -> Catalog:
    """The arguments are only the cache's key. The day is one of them because a campaign can open by its date."""
    school = SiteState.objects.filter(name=SCHOOL_STATE).values_list("value", flat=True).first()
    schedule = {row.day: (row.name, row.look, row.plan) for row in ScheduledTower.objects.all()}
    built = Catalog([], {}, schedule)
    for campaign in Campaign.objects.select_related("designer__player").prefetch_related("towers__street"):
        _add_campaign(built, campaign, is_school=str(campaign.pk) == school)
    return built


def _add_campaign(built: Catalog, campaign: Campaign, is_school: bool) -> None:
    rows = [row for row in campaign.towers.all() if _is_playable(row)]
    listed = [row.get_absolute_url() for row in rows if not row.retired]
    following, preceding = dict(pairwise(listed)), dict(pairwise(reversed(listed)))
    listing = CampaignListing(campaign, campaign.is_public(), [], is_school)
    for row in rows:
        path = row.get_absolute_url()
        street = row.street or Street(name="")
        tower = tower_from_text(row.plan)
        deal = built.deals[row.slug] = TowerDeal(
            puzzle=tower,
            name=row.slug,
            path=path,
            title=stored(row.name),
            series=CAMPAIGN if listing.public else "",
            subtitle=stored(street.name or campaign.title) if listing.public else _DRAFT,
            previous=preceding.get(path, ""),
            next=following.get(path, ""),
            look=row.look if row.look in LOOKS else look_for(row.slug),
            story=row.story and stored(row.story),
            lesson=stored(street.idea) if is_school and street.idea else "",
            takes_marks=is_for_reasoning(tower.plan),
        )
        if not row.retired:
            if not listing.streets or listing.streets[-1].name != street.name:
                listing.streets.append(StreetListing(street.name, street.idea, []))
            listing.streets[-1].deals.append(deal)
    built.listings.append(listing)


def _is_playable(row: CampaignTower) -> bool:
    try:
        tower_from_text(row.plan)
    except PlanError as error:
        _logger.error("A tower is left out: %s: %s", row.slug, error)
        return False
    return True
