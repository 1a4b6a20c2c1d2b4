"""Putting campaigns, streets and towers in order. Places count from 1."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db.models import QuerySet

from towers.models import Campaign


def ids_in_order(rows: QuerySet[Any]) -> list[int]:
    return list(rows.values_list("pk", flat=True))


def moved(order: list[int], places: Mapping[int, int]) -> list[int]:
    """Each id in `places` goes to its place, or as near to it as there is room, and the others close up."""
    result = [pk for pk in order if pk not in places]
    earliest = 0
    for pk in sorted((pk for pk in order if pk in places), key=places.__getitem__):
        index = max(places[pk] - 1, earliest)
        result.insert(index, pk)
        earliest = index + 1
    return result


def joined_to_streets(order: list[int], streets: Mapping[int, int | None], newcomers: Collection[int]) -> list[int]:
    """Moves the towers that have changed street, if they must move for no street to be split."""
    result = [pk for pk in order if pk not in newcomers]
    for pk in (pk for pk in order if pk in newcomers):
        street, row = streets[pk], [streets[other] for other in result]
        following = (other for other in order[order.index(pk) :] if other not in newcomers)
        index = next(map(result.index, following), len(result))
        if street and street in row and street not in row[max(index - 1, 0) : index + 1]:
            index = len(row) - row[::-1].index(street)  # after its last tower
        while 0 < index < len(row) and row[index - 1] == row[index] and row[index] not in (street, None):
            index += 1
        result.insert(index, pk)
    return result


def save_order(rows: QuerySet[Any], order: Iterable[int]) -> None:
    positions = dict(rows.values_list("pk", "position"))
    changed = [rows.model(pk=pk, position=place) for place, pk in enumerate(order, 1) if positions[pk] != place]
    rows.model.objects.bulk_update(changed, ["position"])


def save_street_order(campaign: Campaign, streets: list[int]) -> None:
    """Players meet streets in the order of their towers. A tower with no street stays behind the one before it."""
    ranks = {street: rank for rank, street in enumerate(streets)}
    rank, tower_ranks = -1, {}
    for tower, street in campaign.towers.values_list("pk", "street"):
        rank = tower_ranks[tower] = ranks.get(street, rank)
    save_order(campaign.towers.all(), sorted(tower_ranks, key=tower_ranks.__getitem__))
