"""Players' stars stay true: a slug that has been public stands for one plan for ever."""

from functools import lru_cache

from django.core.exceptions import ValidationError

from core.decoding import NotTextError, normalize
from towers.models import Campaign, CampaignTower, FrozenPlan
from towers.puzzle.plan import BoardError
from towers.puzzle.text import read_board, write_board
from towers.puzzle.tower import Tower


@lru_cache(maxsize=1024)
def tower_of(plan: str) -> Tower:
    return Tower.of(read_board(plan))


def checked_plan(text: str, slug: str = "") -> str:
    """The plan as it is stored, once the solver has passed it."""
    try:
        plan = write_board(tower_of(normalize(text)).plan)
    except (BoardError, NotTextError) as error:
        raise ValidationError(f"{str(error)[0].upper()}{str(error)[1:]}.") from None
    if FrozenPlan.objects.filter(slug=slug).exclude(plan=plan).exists():
        raise ValidationError(f"“{slug}” has been published with another plan. Give this tower a new slug.")
    return plan


def seal_public() -> None:
    """Called on both sides of any change, because a campaign can also open just by its date coming."""
    public = [campaign for campaign in Campaign.objects.all() if campaign.is_public()]
    towers = CampaignTower.objects.filter(campaign__in=public).exclude(slug__in=FrozenPlan.objects.values("slug"))
    FrozenPlan.objects.bulk_create(
        (FrozenPlan(slug=tower.slug, plan=tower.plan) for tower in towers), ignore_conflicts=True
    )
