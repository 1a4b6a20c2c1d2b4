"""Setting an assignment, under the league's row lock, and holding its towers for as long as it lasts."""

from typing import Any

from django.db import transaction
from django.db.models import F

from assignments.models import MAX_ASSIGNMENTS, Assignment, SetTower
from core.guards.exceptions import RefusedError
from core.models import SiteState
from leagues.membership import lock_as_owned
from leagues.models import League
from towers.game import TOWERS
from towers.models import CampaignTower
from towers.packs.authoring import delete_unneeded_towers
from towers.packs.game import PACK_TOWERS
from towers.packs.models import Pack, PackTower


@transaction.atomic
def set_assignment(league: League, assignment: Assignment) -> None:
    lock_as_owned(league)
    if league.assignments.count() >= MAX_ASSIGNMENTS:
        reason = f"A league holds {MAX_ASSIGNMENTS} assignments. Download an old one, and then delete it."
        raise RefusedError(409, "Enough assignments", reason)
    League.objects.filter(pk=league.pk).update(last_assignment=F("last_assignment") + 1)
    league.refresh_from_db(fields=["last_assignment"])
    assignment.league, assignment.number = league, league.last_assignment
    assignment.save()
    SetTower.objects.bulk_create(_hold_towers(assignment))


def release_towers(instance: Assignment, **kwargs: Any) -> None:
    """After an assignment is deleted, whether alone or with its league."""
    if instance.game == PACK_TOWERS.slug:
        delete_unneeded_towers()


def _hold_towers(assignment: Assignment) -> list[SetTower]:
    """It reads them under the lock that their author or curator takes."""
    names = assignment.puzzles
    if assignment.game == PACK_TOWERS.slug:
        towers = PackTower.objects.present().filter(pk__in=names)
        Pack.objects.select_for_update().filter(pk__in=towers.values("pack")).first()
        held = [SetTower(assignment=assignment, pack_tower=tower, title=tower.name) for tower in towers]
    elif assignment.game == TOWERS.slug:
        SiteState.lock("campaigns")
        rows = CampaignTower.objects.filter(slug__in=names)
        held = [SetTower(assignment=assignment, campaign_tower=tower, title=tower.name) for tower in rows]
    else:
        return []
    if len(held) < len(names):
        raise RefusedError(409, "It has changed", "One of those towers has just been deleted. Set it again.")
    return held


def delete_assignments(league: League, **kwargs: Any) -> None:
    """When a league is inherited. The heir is likely to be a pupil, who must not see the others' rows."""
    Assignment.objects.filter(league=league).delete()
