"""An assignment's puzzles that can be played today. None is dealt or solved for that."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db.models import CharField
from django.db.models.functions import Coalesce

from assignments.models import Assignment, SetTower
from assignments.sources import NOUNS
from towers.catalog import catalog
from towers.packs.game import PACK_TOWERS
from towers.packs.models import PackTower


class SetPuzzle(NamedTuple):
    name: str
    title: str
    par: int | None  # None for a generated one, whose par comes with its result
    number: int  # its place when it was set, which it keeps if another is left out


def set_puzzles(assignments: Sequence[Assignment]) -> dict[Assignment, list[SetPuzzle]]:
    """A tower that a curator has hidden or unpublished is left out, because nobody can play it."""
    names = [name for each in assignments if each.game == PACK_TOWERS.slug for name in each.puzzles]
    towers = PackTower.objects.filter(pk__in=names, pack__hidden=False).values_list("id", "name", "par")
    in_packs = {name: (title, par) for name, title, par in towers}
    held = SetTower.objects.filter(assignment__in=[each for each in assignments if each.game not in NOUNS])
    rows = held.values_list(
        "assignment", Coalesce("pack_tower_id", "campaign_tower__slug", output_field=CharField()), "title"
    )
    titles = {(assignment, name): title for assignment, name, title in rows}
    return {each: list(_puzzles_of(each, in_packs, titles)) for each in assignments}


def _puzzles_of(
    assignment: Assignment, in_packs: dict[str, tuple[str, int]], titles: dict[tuple[int, str], str]
) -> Iterator[SetPuzzle]:
    for number, name in enumerate(assignment.puzzles, 1):
        if noun := NOUNS.get(assignment.game):
            yield SetPuzzle(name, f"{noun.capitalize()} {number}", None, number)
        elif tower := in_packs.get(name) if assignment.game == PACK_TOWERS.slug else _in_campaign(name):
            title, par = tower
            yield SetPuzzle(name, titles.get((assignment.pk, name), title), par, number)


def _in_campaign(slug: str) -> tuple[str, int] | None:
    deal = catalog().deals.get(slug)
    return (deal.title, deal.puzzle.par) if deal and deal.recorded else None
