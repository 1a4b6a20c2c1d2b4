"""Towers side by side, as a campaign or a pack shows them."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from django.utils.safestring import SafeString

from core.picture import svg
from towers.rules.plan import Plan
from towers.scene.miniature import STREET_TOWERS, miniature


@dataclass(frozen=True)
class SkylineTower:
    """A tower on a skyline. It holds only the plan, so showing it takes no solving."""

    path: str
    title: str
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


@lru_cache(maxsize=512)
def small_picture(plan: Plan, look: str, lit: bool) -> SafeString:
    box, shapes = miniature(plan, look, plan.everything if lit else 0)
    return SafeString(
        f'<svg viewBox="{svg.view_box(box)}" preserveAspectRatio="xMidYMax meet" aria-hidden="true">'
        f"{svg.elements(shapes)}</svg>"
    )
