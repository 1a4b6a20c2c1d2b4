from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet

from towers.grid.models import GridResult


def spare_bests(expired: QuerySet[GridResult], cutoff: datetime) -> QuerySet[GridResult]:
    """A guest who still plays keeps their bests. Of several results that hold the same best, the earliest is kept."""
    ahead = Q(best__lt=OuterRef("best")) | Q(best=OuterRef("best"), pk__lt=OuterRef("pk"))
    better = GridResult.objects.filter(ahead, player=OuterRef("player"), series=OuterRef("series"))
    return expired.filter(Q(best=None) | Exists(better) | ~Q(player__seen__gt=cutoff))
