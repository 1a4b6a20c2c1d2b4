"""What a curator sees beside a plan."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from django.urls import reverse
from django.utils.safestring import SafeString

from core.play.board import still
from towers.board import solution_dots
from towers.catalog import catalog
from towers.diagram import diagram
from towers.rules.formats import encode, own_name, write_plan
from towers.rules.plan import Plan
from towers.rules.reasoning import grade
from towers.rules.symmetry import canonical_form
from towers.rules.tower import Tower
from towers.scene.building import tower_stage
from towers.scene.looks import LOOKS
from towers.stored_plans import phone_warnings

_canonical_form = lru_cache(maxsize=1024)(canonical_form)


def thumbnail(plan: Plan) -> SafeString:
    return diagram(plan, "The plan")


@dataclass(frozen=True)
class TowerPreview:
    tower: Tower
    look: str
    slug: str = ""

    @property
    def picture(self) -> SafeString:
        """With a par solution marked."""
        plan = self.tower.plan
        stage = tower_stage(plan, self.look if self.look in LOOKS else next(iter(LOOKS)))
        return still(stage, plan.lit, solution_dots(stage, self.tower.shortest.nearest()))

    @property
    def grade(self) -> int | None:
        return grade(self.tower.plan)

    @property
    def code(self) -> str:
        return encode(self.tower.plan)

    @property
    def play_url(self) -> str:
        return reverse("towers:puzzle", args=[own_name(self.tower.plan)])

    @property
    def text(self) -> str:
        return write_plan(self.tower.plan)

    def warnings(self) -> Iterator[str]:
        plan = self.tower.plan
        yield from phone_warnings(plan)
        for deal in catalog().deals.values():
            other = deal.puzzle.plan
            if (
                deal.name != self.slug
                and other.windows == plan.windows
                and _canonical_form(other) == _canonical_form(plan)
            ):
                yield f"It is the same puzzle as “{deal.title}” ({deal.name}), or a rotation or mirror of it."
