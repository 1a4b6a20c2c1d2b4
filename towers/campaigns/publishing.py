"""Players' stars stay true: a slug that has been public stands for one plan for ever."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import count

from django.db import transaction

from core.models import SiteState
from towers.campaigns import catalog
from towers.models import Campaign, CampaignTower, FrozenPlan


@contextmanager
def publishing_changes() -> Iterator[None]:
    """Around every change to campaigns and their towers, so that they happen one at a time.

    What is public is frozen before the change as well as after, because a campaign can open just by its date coming.
    """
    with transaction.atomic():
        SiteState.lock("campaigns")
        _freeze_public_towers()
        yield
        _freeze_public_towers()
    catalog.invalidate()


def _freeze_public_towers() -> None:
    public = [campaign for campaign in Campaign.objects.all() if campaign.is_public()]
    towers = CampaignTower.objects.filter(campaign__in=public).exclude(slug__in=FrozenPlan.objects.values("slug"))
    frozen = [FrozenPlan(slug=tower.slug, plan=tower.plan) for tower in towers]
    FrozenPlan.objects.bulk_create(frozen, ignore_conflicts=True)


def taken_tower_slugs() -> set[str]:
    """Those of deleted towers too, if they were ever public."""
    return {*CampaignTower.objects.values_list("slug", flat=True), *FrozenPlan.objects.values_list("slug", flat=True)}


def free_number(stem: str, taken: Collection[str]) -> int:
    """The lowest, from 2, that makes an unused slug of the stem."""
    return next(number for number in count(2) if f"{stem}-{number}" not in taken)
