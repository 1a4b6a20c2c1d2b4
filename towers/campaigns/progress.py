"""How far players have got: one player's skylines, pages of /towers and finale, and the statistics of them all."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from math import ceil
from statistics import median
from typing import Any

from django.core.cache import cache
from django.db.models import Count, QuerySet
from django.utils import timezone
from django.utils.safestring import SafeString
from django_stubs_ext import StrOrPromise

from core.accounts.visitor import Visitor
from core.picture import svg
from core.picture.sky import fireworks
from core.play.board import still
from core.play.models import CAMPAIGN
from towers.campaigns.catalog import CampaignListing, StreetListing, catalog
from towers.deal import TowerDeal
from towers.models import Campaign, TowerResult
from towers.rules.plan import Plan
from towers.scene.miniature import STREET_TOWERS, Building, hill_town, miniature

TOWERS_A_PAGE = 100
MANY_RESULTS = 20_000  # fewer than this are counted for each view
KEPT_SECONDS = 3600
_BURSTS_OVER_TOWER = ((345, 70), (620, 135), (210, 130), (770, 90))
_BURSTS_OVER_TOWN = ((470, 130), (930, 110), (560, 62), (850, 210), (250, 170), (1120, 260))


@lru_cache(maxsize=512)  # each takes about a millisecond, and a page has up to a hundred
def small_picture(plan: Plan, look: str, lit: bool) -> SafeString:
    box, shapes = miniature(plan, look, plan.everything if lit else 0)
    return SafeString(
        f'<svg viewBox="{svg.view_box(box)}" preserveAspectRatio="xMidYMax meet" aria-hidden="true">'
        f"{svg.paths(shapes)}</svg>"
    )


@dataclass(frozen=True)
class SkylineTower:
    """A tower on a skyline. It holds only the plan, so showing it takes no solving."""

    path: str
    title: StrOrPromise
    plan: Plan
    look: str
    stars: int

    @property
    def picture(self) -> SafeString:
        return small_picture(self.plan, self.look, self.stars > 0)


@dataclass(frozen=True)
class Skyline:
    """Some towers, with the stars that one player has on them."""

    towers: list[SkylineTower]

    @property
    def stars(self) -> int:
        return sum(tower.stars for tower in self.towers)

    @property
    def possible_stars(self) -> int:
        return 3 * len(self.towers)

    @property
    def lit(self) -> int:
        return sum(tower.stars > 0 for tower in self.towers)

    @property
    def rows(self) -> list[list[SkylineTower]]:
        """Towers that have no streets are shown in rows of up to five, as even as they can be."""
        size = len(self.towers)
        count = ceil(size / STREET_TOWERS)
        return [self.towers[row * size // count : (row + 1) * size // count] for row in range(count)]

    @property
    def next(self) -> SkylineTower | None:
        return next((tower for tower in self.towers if not tower.stars), None)


@dataclass(frozen=True)
class CampaignProgress(Skyline):
    listing: CampaignListing
    streets: list[tuple[StreetListing, list[SkylineTower]]]
    has_latest_finish: bool

    @property
    def short_of_stars(self) -> list[SkylineTower]:
        return [tower for tower in self.towers if 0 < tower.stars < 3]

    @property
    def perfect(self) -> int:
        return sum(tower.stars == 3 for tower in self.towers)

    @property
    def nearby(self) -> list[SkylineTower]:
        """Five towers, among them the one to play next."""
        last_five = max(len(self.towers) - 5, 0)
        start = min(self.towers.index(self.next) // 5 * 5, last_five) if self.next else last_five
        return self.towers[start : start + 5]

    @property
    def town(self) -> SafeString:
        return _town_picture(tuple(Building(tower.plan, tower.look, tower.stars > 0) for tower in self.towers))


def campaign_progress(visitor: Visitor, drafts: bool = False) -> list[CampaignProgress]:
    results = TowerResult.objects.filter(player=visitor.player_id, series=CAMPAIGN, stars__gt=0)
    latest_first = results.order_by("-finished").values_list("puzzle", "stars")
    stars = dict(latest_first) if visitor.has_cookie else {}
    latest = next(iter(stars), None)
    return [_progress(listing, stars, latest) for listing in (catalog().listings if drafts else catalog().public)]


def current_campaign(campaigns: list[CampaignProgress]) -> CampaignProgress | None:
    """The one to go on with: the one last played if some of it is left, or else the first that is unfinished."""
    public = [campaign for campaign in campaigns if campaign.listing.public]
    return min(public, key=lambda campaign: (not campaign.next, not campaign.has_latest_finish), default=None)


def _progress(listing: CampaignListing, stars: dict[str, int], latest: str | None) -> CampaignProgress:
    def on_skyline(deal: TowerDeal) -> SkylineTower:
        return SkylineTower(deal.path, deal.title, deal.puzzle.plan, deal.look, stars.get(deal.name, 0))

    streets = [(street, list(map(on_skyline, street.deals))) for street in listing.streets]
    towers = [tower for _, towers in streets for tower in towers]
    return CampaignProgress(towers, listing, streets, has_latest_finish=latest in listing.slugs)


@dataclass(frozen=True)
class CampaignSection:
    """As much of a campaign as is on one page."""

    progress: CampaignProgress
    is_continued: bool = False
    streets: list[tuple[StreetListing, list[SkylineTower]]] = field(default_factory=list)


def lay_out(campaigns: list[CampaignProgress]) -> list[list[CampaignSection]]:
    """A campaign is split only if it is longer than a page, and then a street only if that is too."""
    pages: list[list[CampaignSection]] = [[]]
    room = TOWERS_A_PAGE
    for campaign in campaigns:
        if pages[-1] and len(campaign.towers) > room:
            pages.append([])
            room = TOWERS_A_PAGE
        pages[-1].append(CampaignSection(campaign))
        for street, towers in campaign.streets:
            for start in range(0, len(towers), TOWERS_A_PAGE):
                part = towers[start : start + TOWERS_A_PAGE]
                if len(part) > room:
                    pages.append([CampaignSection(campaign, is_continued=True)])
                    room = TOWERS_A_PAGE
                pages[-1][-1].streets.append((street, part))
                room -= len(part)
    return pages


def first_page_of(slug: str, pages: list[list[CampaignSection]]) -> int:
    for number, sections in enumerate(pages, 1):
        if any(section.progress.listing.campaign.slug == slug for section in sections):
            return number
    return 1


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
    listing = next((each for each in catalog().public if deal.name in each.slugs), None)
    if listing is None or not visitor.has_cookie:
        return None
    results = TowerResult.objects.filter(player=visitor.player_id, puzzle__in=listing.slugs, stars__gt=0)
    lit = [result.puzzle for result in sorted(results, key=lambda result: result.first_finished or result.touched)]
    if deal.name not in lit:
        return None
    dark = [other for other in listing.deals if other.name not in lit]
    has_completed_it = not dark and lit[-1] == deal.name
    return Finale(listing.campaign, dark) if has_completed_it or not deal.next else None


@lru_cache(maxsize=4)  # each takes about 50 ms, and up to 300 KB
def _town_picture(buildings: tuple[Building, ...]) -> SafeString:
    is_complete = all(building.is_lit for building in buildings)
    sky = fireworks(*_BURSTS_OVER_TOWN) if is_complete else ""
    return still(hill_town(buildings), marks=sky)


@dataclass
class TowerStatistics:
    players: int = 0
    helped: int = 0
    presses: Counter[int] = field(default_factory=Counter)  # of each finisher's best finish

    @property
    def finishers(self) -> int:
        return self.presses.total()

    @property
    def median(self) -> float | None:
        return median(self.presses.elements()) if self.presses else None


def tower_statistics(results: QuerySet[Any], puzzles: Collection[str]) -> dict[str, TowerStatistics]:
    statistics = {puzzle: TowerStatistics() for puzzle in puzzles}
    groups = results.filter(puzzle__in=puzzles).values_list("puzzle", "stars", "presses", "helped")
    for puzzle, stars, presses, helped, players in groups.annotate(players=Count("*")):
        statistics[puzzle].players += players
        if helped:
            statistics[puzzle].helped += players
        if stars:
            statistics[puzzle].presses[presses] += players
    return statistics


def campaign_statistics(pk: int, slugs: list[str], recount: bool) -> tuple[dict[str, TowerStatistics], datetime | None]:
    """Comes with the time of the count, if it is an earlier one that was kept because it took long."""
    key = f"campaign-statistics:{pk}"
    kept, counted = cache.get(key, ({}, None))
    if not recount and kept.keys() >= set(slugs):
        return kept, counted
    statistics = tower_statistics(TowerResult.objects.all(), slugs)
    is_long = sum(tower.players for tower in statistics.values()) >= MANY_RESULTS
    cache.set(key, (statistics, timezone.now()), KEPT_SECONDS if is_long else 0)
    return statistics, None
