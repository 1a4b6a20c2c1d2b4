"""The `Game` for the towers of packs. Their results have a table of their own, which no leaderboard reads."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.http import Http404
from django.urls import reverse, reverse_lazy

from core import gf2
from core.accounts.models import Player
from core.accounts.visitor import SiteRequest
from core.guards.exceptions import RefusedError
from core.play.models import Result
from towers.deal import TowerDeal, is_for_reasoning
from towers.game import TOWERS, TowerGame
from towers.packs.models import Pack, PackResult, PackTower
from towers.rules.formats import read_plan
from towers.rules.tower import Tower
from towers.solving import solve_with_limits


class StoredTower(NamedTuple):
    """All that a deal is made from, so that any change to it makes a new deal."""

    id: str
    name: str
    story: str
    look: str
    plan: str
    pack_id: str
    pack_title: str
    author_id: int | None
    siblings: tuple[str, ...]  # the ids of the pack's towers, in order

    @property
    def removed(self) -> bool:
        return self.id not in self.siblings


@dataclass(frozen=True, eq=False, kw_only=True)
class PackDeal(TowerDeal):
    stored: StoredTower

    @cached_property
    def scope(self) -> str:
        """Includes the plan, so that a run ends if the author changes it."""
        return f"{self.path} {self.code}"


class PackTowers(TowerGame[PackDeal]):
    slug = "packs"
    title = "Tower packs"
    namespace = "pack_towers"
    prefix = "/pack"
    home = reverse_lazy("packs:index")
    template = "packs/play.html"
    results = PackResult
    script_is_optional = True

    def deal(self, name: str, request: SiteRequest) -> PackDeal:
        user, towers = request.visitor.user, PackTower.objects.filter(pk=name)
        tower = towers.select_related("pack").first()
        if tower and tower.removed and not request.visitor.is_staff:
            is_set_for_user = user and towers.filter(set_as__assignment__league__members=user).exists()
            tower = tower if is_set_for_user else None
        if tower is None:
            raise Http404(
                "There is no such pack or tower. The link may be cut short, or its author has deleted it."
                + ("" if user else " If it was set for your class, sign in.")
            )
        pack = tower.pack
        pack.check_not_hidden_from(user)
        TOWERS.check_not_todays(tower.drawn_plan)
        siblings = tuple(pack.towers.present().values_list("id", flat=True))
        stored = StoredTower(
            tower.id, tower.name, tower.story, tower.look, tower.plan, pack.id, pack.title, pack.author_id, siblings
        )
        return _deal(stored, solve_with_limits(request, tower.drawn_plan))

    def before_saving(self, deal: PackDeal, player: Player, result: Result) -> None:
        """The pack's lock keeps its author from changing or deleting the tower meanwhile."""
        stored = deal.stored
        tower = PackTower.objects.filter(pk=stored.id, plan=stored.plan)
        if not (Pack.objects.select_for_update().filter(pk=stored.pack_id).first() and tower.exists()):
            raise RefusedError(409, "The tower has changed", "Its author has just changed or deleted this tower.")
        if player.user_id != stored.author_id:
            tower.filter(frozen=False).update(frozen=True)
        assert isinstance(result, PackResult)
        result.tower_id = stored.id


PACK_TOWERS = PackTowers()


@lru_cache(maxsize=48)  # a move on a deal that is kept needs no new drawing or stencil
def _deal(stored: StoredTower, shortest: gf2.Shortest | None) -> PackDeal:
    def path_at(place: int) -> str:
        is_in_pack = not stored.removed and 0 <= place < len(stored.siblings)
        return reverse("pack_towers:puzzle", args=[stored.siblings[place]]) if is_in_pack else ""

    plan, place = read_plan(stored.plan), 0 if stored.removed else stored.siblings.index(stored.id)
    return PackDeal(
        puzzle=Tower.solved(plan, shortest),
        name=stored.id,
        path=reverse("pack_towers:puzzle", args=[stored.id]),
        title=stored.name,
        subtitle="Kept for your class" if stored.removed else f"{place + 1} of {len(stored.siblings)}",
        series="pack",
        previous=path_at(place - 1),
        next=path_at(place + 1),
        home=reverse("leagues:index") if stored.removed else reverse("packs:detail", args=[stored.pack_id]),
        look=stored.look,
        story=stored.story,
        takes_marks=is_for_reasoning(plan),
        stored=stored,
    )
