"""Towers side by side, as a campaign or a pack shows them."""

from dataclasses import dataclass
from functools import lru_cache

from django.utils.safestring import SafeString

from core.picture import svg
from towers.puzzle.plan import Plan
from towers.scene.miniature import miniature


@dataclass(frozen=True)
class SkylineTower:
    """It needs no solving to be shown."""

    path: str
    title: str
    plan: Plan
    look: str
    stars: int

    @property
    def picture(self) -> SafeString:
        return small_picture(self.plan, self.look, self.stars > 0)


@lru_cache(maxsize=512)
def small_picture(plan: Plan, look: str, lit: bool) -> SafeString:
    box, shapes = miniature(plan, look, plan.everything if lit else 0)
    return SafeString(
        f'<svg viewBox="{svg.view_box(box)}" preserveAspectRatio="xMidYMax meet" aria-hidden="true">'
        f"{svg.elements(shapes)}</svg>"
    )
