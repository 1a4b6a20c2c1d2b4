"""Laying the campaigns out over the pages of /towers."""

from dataclasses import dataclass, field

from towers.catalog import StreetListing
from towers.progress import CampaignProgress
from towers.skyline import SkylineTower

TOWERS_A_PAGE = 100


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
