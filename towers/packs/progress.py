"""One player's progress in a pack, and the statistics that its author sees."""

from collections import Counter

from django.db.models import Count, Max

from core.accounts.visitor import Visitor
from towers.packs.models import Pack, PackResult, PackTower
from towers.skyline import Skyline, SkylineTower
from towers.statistics import TowerStatistics, tower_statistics

MAX_PLAYED_LATELY = 8


def pack_skyline(towers: list[PackTower], visitor: Visitor) -> Skyline:
    results = PackResult.objects.filter(player=visitor.player, puzzle__in=[tower.id for tower in towers])
    stars = dict(results.values_list("puzzle", "stars")) if visitor.known else {}
    return Skyline(
        [
            SkylineTower(tower.get_absolute_url(), tower.name, tower.drawn_plan, tower.look, stars.get(tower.id, 0))
            for tower in towers
        ]
    )


def others_statistics(pack: Pack, towers: list[PackTower]) -> list[tuple[PackTower, TowerStatistics, int]]:
    """Each tower comes with how many of its finishers reached par, with a hint or without."""
    assert pack.author
    results = PackResult.objects.filter(tower__pack=pack).exclude(player=pack.author.player)
    statistics = tower_statistics(results, [tower.id for tower in towers])
    at_par = Counter(dict(results.filter(stars=3).values_list("puzzle").annotate(players=Count("*"))))
    pars = {tower.id: tower.par for tower in towers}
    # Only its finishes tell whether a result with help was played from the start.
    for result in results.filter(stars__in=(1, 2), helped=True, puzzle__in=pars).iterator():
        if (best := result.best_whole_finish) and best.presses == pars[result.puzzle]:
            at_par[result.puzzle] += 1
    return [(tower, statistics[tower.id], at_par[tower.id]) for tower in towers]


def played_lately(visitor: Visitor) -> list[Pack]:
    """Returns other people's packs that the visitor has played, because their links are easily lost."""
    results = PackResult.objects.filter(player=visitor.player, tower__removed=False, tower__pack__hidden=False)
    if visitor.user:
        results = results.exclude(tower__pack__author=visitor.user)
    latest_first = results.values("tower__pack").annotate(latest=Max("touched")).order_by("-latest")
    ids = [row["tower__pack"] for row in latest_first[:MAX_PLAYED_LATELY]] if visitor.known else []
    return sorted(Pack.objects.filter(pk__in=ids).for_tiles(), key=lambda pack: ids.index(pack.id))
