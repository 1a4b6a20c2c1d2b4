"""An assignment's puzzles as they are today. None is dealt or solved for that."""

from collections.abc import Sequence
from typing import NamedTuple

from assignments.models import Assignment
from assignments.sources import NOUNS
from towers.catalog import catalog
from towers.packs.game import PACK_TOWERS
from towers.packs.models import PackTower


class SetPuzzle(NamedTuple):
    name: str
    title: str
    par: int | None  # None for a generated one, whose par comes with its result


def set_puzzles(assignments: Sequence[Assignment]) -> dict[Assignment, list[SetPuzzle]]:
    """A tower that has been deleted, hidden or unpublished is left out, because nobody can play it."""
    names = [name for each in assignments if each.game == PACK_TOWERS.slug for name in each.puzzles]
    towers = PackTower.objects.filter(pk__in=names, pack__hidden=False).values_list("id", "name", "par")
    in_packs = {row[0]: SetPuzzle(*row) for row in towers}
    return {assignment: _puzzles_of(assignment, in_packs) for assignment in assignments}


def _puzzles_of(assignment: Assignment, in_packs: dict[str, SetPuzzle]) -> list[SetPuzzle]:
    if noun := NOUNS.get(assignment.game):
        return [SetPuzzle(name, f"{noun.capitalize()} {n}", None) for n, name in enumerate(assignment.puzzles, 1)]
    if assignment.game == PACK_TOWERS.slug:
        return [in_packs[name] for name in assignment.puzzles if name in in_packs]
    deals = filter(None, map(catalog().deals.get, assignment.puzzles))
    return [SetPuzzle(deal.name, deal.title, deal.puzzle.par) for deal in deals if deal.recorded]
