"""What a teacher sets, and how setting it holds its towers for as long as the assignment lasts."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from math import isqrt
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import override

from assignments.models import MAX_ASSIGNMENTS, Assignment, SetTower
from assignments.titles import generated_title
from core.guards.exceptions import RefusedError
from core.models import SiteState
from leagues.membership import lock_as_owned
from leagues.models import League
from towers.game import TOWERS
from towers.models import CampaignTower
from towers.packs.authoring import delete_unneeded_towers
from towers.packs.game import PACK_TOWERS
from towers.packs.models import Pack, PackTower, lock_removals


@dataclass(frozen=True)
class Source:
    """Either some particular `puzzles`, or a `kind` of which any number can be generated."""

    value: str  # in the form's field `what`
    label: str  # in the reader's language
    game: str
    puzzles: tuple[str, ...] = ()
    kind: str = ""
    teaches: str = ""
    size: str = ""
    picture: str = ""  # its address
    lamps: Sequence[bool] = ()  # or else a square of these, in reading order
    note: str = ""  # to the pupils, in English
    site_title: str = ""  # the label in English, unless a player wrote it

    @property
    def is_lesson(self) -> bool:
        return self.value.startswith("lesson:")

    @property
    def side(self) -> int:
        return isqrt(len(self.lamps))

    def names(self, count: int) -> list[str]:
        if not self.kind:
            return list(self.puzzles)
        # Random, so that nobody has met them. In a row, as `Assignment.name_for` needs.
        first = 100_000 + secrets.randbelow(900_000)
        return [f"{self.kind}-{seed}" for seed in range(first, first + count)]

    def title(self, count: int) -> str:
        """As it is stored."""
        if not self.kind:
            return self.site_title or self.label
        with override(settings.LANGUAGE_CODE):
            return generated_title(self.game, self.kind, count).lower()


@transaction.atomic
def set_assignments(league: League, assignments: Sequence[Assignment]) -> Assignment:
    """Sets all or none, numbered in this order, and returns the first."""
    lock_as_owned(league)
    if (room := MAX_ASSIGNMENTS - league.assignments.count()) < len(assignments):
        reason = _("A league holds %(most)s assignments. Download an old one, and then delete it.")
        if room > 0:
            reason += " " + _("Or choose fewer: there is room for %(room)s more.")
        raise RefusedError(409, _("Enough assignments"), reason % {"most": MAX_ASSIGNMENTS, "room": room})
    # In the order in which a curator takes these locks, whatever the order of the assignments.
    games = [assignment.game for assignment in assignments]
    if TOWERS.slug in games:
        SiteState.lock("campaigns")
    if games.count(PACK_TOWERS.slug) > 1:
        lock_removals()
    League.objects.filter(pk=league.pk).update(last_assignment=F("last_assignment") + len(assignments))
    league.refresh_from_db(fields=["last_assignment"])
    for number, assignment in enumerate(assignments, league.last_assignment - len(assignments) + 1):
        assignment.league, assignment.number = league, number
        assignment.save()
        SetTower.objects.bulk_create(_hold_towers(assignment))
    return assignments[0]


def _hold_towers(assignment: Assignment) -> list[SetTower]:
    """It reads them under the lock that their author or curator takes."""
    names = assignment.puzzles
    if assignment.game == PACK_TOWERS.slug:
        towers = PackTower.objects.present().filter(pk__in=names)
        Pack.objects.select_for_update().filter(pk__in=towers.values("pack")).first()
        held = [SetTower(assignment=assignment, pack_tower=tower, title=tower.name) for tower in towers]
    elif assignment.game == TOWERS.slug:
        rows = CampaignTower.objects.filter(slug__in=names)
        held = [SetTower(assignment=assignment, campaign_tower=tower, title=tower.name) for tower in rows]
    else:
        return []
    if len(held) < len(names):
        raise RefusedError(409, _("It has changed"), _("One of those towers has just been deleted. Set it again."))
    return held


def release_towers(instance: Assignment, **kwargs: Any) -> None:
    """After an assignment is deleted, whether alone or with its league."""
    if instance.game == PACK_TOWERS.slug:
        delete_unneeded_towers()


def delete_assignments(league: League, **kwargs: Any) -> None:
    """When a league is inherited. The heir is likely to be a pupil, who must not see the others' rows."""
    Assignment.objects.filter(league=league).delete()
