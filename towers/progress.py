"""The campaigns as one player has lit them."""

from dataclasses import dataclass
from functools import lru_cache

from django.utils.safestring import SafeString

from core.accounts.visitor import Visitor
from core.guards.outage import read_or_default
from core.picture import svg
from core.play.models import CAMPAIGN
from towers.catalog import Listing, Stretch, catalog
from towers.deal import TowerDeal
from towers.models import TowerResult
from towers.puzzle.plan import Plan
from towers.scene.miniature import miniature


@dataclass(frozen=True)
class Lot:
    deal: TowerDeal
    stars: int

    @property
    def picture(self) -> SafeString:
        return _picture(self.deal.puzzle.plan, self.deal.look, self.stars > 0)


@dataclass(frozen=True)
class Progress:
    listing: Listing
    streets: list[tuple[Stretch, list[Lot]]]

    @property
    def lots(self) -> list[Lot]:
        return [lot for _, lots in self.streets for lot in lots]

    @property
    def stars(self) -> int:
        return sum(lot.stars for lot in self.lots)

    @property
    def most(self) -> int:
        return 3 * len(self.lots)

    @property
    def lit(self) -> int:
        return sum(lot.stars > 0 for lot in self.lots)

    @property
    def next(self) -> Lot | None:
        return next((lot for lot in self.lots if not lot.stars), None)

    @property
    def nearby(self) -> list[Lot]:
        """Five towers, among them the one to play next."""
        lots = self.lots
        start = min(lots.index(self.next) // 5 * 5 if self.next else len(lots), max(len(lots) - 5, 0))
        return lots[start : start + 5]


def progress_of(visitor: Visitor, drafts: bool = False) -> list[Progress]:
    results = TowerResult.objects.filter(player=visitor.player, series=CAMPAIGN).values_list("puzzle", "stars")
    stars: dict[str, int] = read_or_default({}, lambda: dict(results)) if visitor.known else {}
    return [
        Progress(
            listing, [(each, [Lot(deal, stars.get(deal.name, 0)) for deal in each.deals]) for each in listing.streets]
        )
        for listing in (catalog().listings if drafts else catalog().public)
    ]


@lru_cache(maxsize=512)
def _picture(plan: Plan, look: str, lit: bool) -> SafeString:
    box, shapes = miniature(plan, look, plan.everything if lit else 0)
    return SafeString(
        f'<svg viewBox="{svg.view_box(box)}" preserveAspectRatio="xMidYMax meet" aria-hidden="true">'
        f"{svg.elements(shapes)}</svg>"
    )
