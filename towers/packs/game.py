"""The `Game` for the towers of packs. Their results have a table of their own, which no leaderboard reads."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.http import Http404
from django.urls import reverse, reverse_lazy
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from core.accounts.models import Player
from core.accounts.visitor import SiteRequest
from core.guards.exceptions import RefusedError
from core.play.models import Result
from towers.deal import TowerDeal, is_for_reasoning
from towers.game import TOWERS, TowerGame
from towers.packs.models import Pack, PackResult, PackTower
from towers.rules.shortest import Shortest
from towers.rules.tower import Tower
from towers.solving import solve_with_limits


@dataclass(frozen=True, eq=False, kw_only=True)
class PackDeal(TowerDeal):
    tower: PackTower

    @cached_property
    def scope(self) -> str:
        """Includes the plan, so that a run ends if the author changes it."""
        return f"{self.path} {self.code}"


class PackTowers(TowerGame[PackDeal]):
    slug = "packs"
    title = gettext_lazy("Tower packs")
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
            reason = _("There is no such pack or tower. The link may be cut short, or its author has deleted it.")
            raise Http404(reason if user else f"{reason} " + _("If it was set for your class, sign in."))
        pack = tower.pack
        pack.check_not_hidden_from(user)
        TOWERS.check_not_todays(tower.drawn_plan)
        siblings = tuple(pack.towers.present().values_list("id", flat=True))
        own = (tower.name, tower.story, tower.look, tower.plan, tower.removed)
        version = (*own, pack.title, pack.author_id, pack.hidden)
        return _deal(tower, (version, get_language()), siblings, solve_with_limits(request, tower.drawn_plan))

    def can_embed(self, deal: PackDeal) -> bool:
        return not (deal.tower.removed or deal.tower.pack.hidden) and super().can_embed(deal)

    def before_saving(self, deal: PackDeal, player: Player, result: Result) -> None:
        """The pack's lock keeps its author from changing or deleting the tower meanwhile."""
        pack = Pack.objects.select_for_update().filter(pk=deal.tower.pack_id).first()
        tower = PackTower.objects.filter(pk=deal.name, plan=deal.tower.plan)
        if pack is None or not tower.exists():
            raise RefusedError(409, _("The tower has changed"), _("Its author has just changed or deleted this tower."))
        if player.user_id != deal.tower.pack.author_id:
            tower.filter(frozen=False).update(frozen=True)
        assert isinstance(result, PackResult)
        result.tower_id = deal.name


PACK_TOWERS = PackTowers()


@lru_cache(maxsize=48)  # a move on a deal that is kept needs no new drawing or stencil
def _deal(tower: PackTower, version: Hashable, siblings: tuple[str, ...], shortest: Shortest | None) -> PackDeal:
    """A row equals any other with its id, so `version` holds all of it that the deal and its page show."""
    paths = ["", *(reverse("pack_towers:puzzle", args=[each]) for each in siblings), ""]
    place = siblings.index(tower.id) + 1 if tower.id in siblings else None
    position = _("%(number)s of %(total)s") % {"number": place, "total": len(siblings)}
    return PackDeal(
        puzzle=Tower.solved(tower.drawn_plan, shortest),
        name=tower.id,
        path=tower.get_absolute_url(),
        title=tower.shown_name,
        subtitle=position if place else _("Kept for your class"),
        series="pack",
        previous=paths[place - 1] if place else "",
        next=paths[place + 1] if place else "",
        home=tower.pack.get_absolute_url() if place else reverse("leagues:index"),
        look=tower.look,
        story=tower.shown_story,
        takes_marks=is_for_reasoning(tower.drawn_plan),
        tower=tower,
    )
