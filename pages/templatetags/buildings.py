"""The game's own buildings, for the archives, leaderboards and leagues, whose views know nothing of towers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from django import template
from django.utils.safestring import SafeString

from core.daily.days import Month
from core.daily.ranking import RankedRow
from core.daily.scores import PlayerDay
from core.picture import Box, Shape, bounds, svg
from core.seeded_random import SeededRandom
from towers.rules.plan import DARK, WALL, Plan
from towers.scene.building import GROUND, WIDTH, tower_stage
from towers.scene.looks import LOOKS, ROOFS, look_for
from towers.scene.miniature import miniature

# Each has seven windows.
_HOUSES = tuple(
    Plan(tuple(rows.split()))
    for rows in ("#.# ... ...", ".## ... ...", "##. ... ...", ".# .. .. ..", "#. .. .. ..", "#.# #.# #.. ...")
)
_VACANT_LOOKS = {1: "observatory", 2: "offices", 3: "twins"}
# One frame for every house and podium tower, so that their heights compare.
_HOUSE_FRAME = Box(WIDTH / 2 - 130, 0, WIDTH / 2 + 130, GROUND)
_SMALL_MONTH_FRAME = Box(WIDTH / 2 - 100, 0, WIDTH / 2 + 100, GROUND)
_SMALL_MONTH_COLUMNS = 4
_PODIUM_PLACES = 3

register = template.Library()


class PodiumPlace(NamedTuple):
    rank: int
    row: RankedRow | None = None  # None while nobody has taken it
    left_out: int = 0  # how many more of the rows share this rank, for whom there is no room


@register.filter
def podium_places(rows: Sequence[RankedRow]) -> list[PodiumPlace]:
    """From a table's rows, best first. Those who tie stand equally high."""
    winners = [row for row in rows if row.rank <= _PODIUM_PLACES]
    places = [PodiumPlace(row.rank, row) for row in winners[:_PODIUM_PLACES]]
    if len(winners) > _PODIUM_PLACES:
        places[-1] = places[-1]._replace(left_out=len(winners) - _PODIUM_PLACES)
    return places + [PodiumPlace(rank) for rank in range(len(places) + 1, _PODIUM_PLACES + 1)]


@register.simple_tag
def podium_tower(name: str, rank: int) -> SafeString:
    """Four floors for first place, down to two for third. With no name it is dark."""
    plan = Plan((DARK * 3,) * (5 - rank))
    return _tower(plan, look_for(name), plan.everything) if name else _tower(plan, _VACANT_LOOKS[rank], 0)


@register.simple_tag
def member_house(name: str, days: Sequence[PlayerDay]) -> SafeString:
    """A name always has the same one. It has a window for each day from Monday."""
    plan = SeededRandom(name, "house").pick(_HOUSES)
    return _tower(plan, look_for(name), lit_from_the_ground(plan, [day.stars > 0 for day in days]))


@register.simple_tag
def nameless_houses(seed: object, count: int) -> list[SafeString]:
    """Up to five, all lit, for a page that must not say who is in a league or how they play."""
    return [member_house(f"{seed} {number}", [PlayerDay(stars=1)] * 7) for number in range(min(count, 5))]


@register.simple_tag
def month_facade(month: Month, street: str) -> dict[str, str]:
    """A building in three parts, for a calendar to lie between. The wall stretches to any height."""
    return _facade(month_look(street, month.first))


@register.simple_tag
def small_month(month: Month, street: str) -> SafeString:
    """A slim tower with a window for each day of a month."""
    return _small_month(month_look(street, month.first), tuple(day.stars > 0 for day in month.days))


def month_look(street: str, month: date) -> str:
    """No two of a year's months have the same roof."""
    roof = SeededRandom(f"{street} {month.year}", "roofs").sample(tuple(ROOFS), 12)[month.month - 1]
    return SeededRandom(f"{street} {month}", "look").pick([name for name, look in LOOKS.items() if look.roof == roof])


def lit_from_the_ground(plan: Plan, days: Sequence[bool]) -> int:
    """The first day is the window at the bottom left. The rest follow along each floor, and then upwards."""
    windows = sorted(range(plan.windows), key=lambda window: (-plan.places[window][0], window))
    return sum(1 << window for window, lit in zip(windows, days, strict=False) if lit)


# A building takes about a millisecond to draw, and a page has up to two dozen, so these three are cached.
@lru_cache(maxsize=512)
def _tower(plan: Plan, look: str, lit: int) -> SafeString:
    stage = tower_stage(plan, look)
    without_city = replace(stage, layers={"building": stage.layers["building"]})
    return _picture(without_city.shapes(lit), _HOUSE_FRAME)


@lru_cache(maxsize=len(LOOKS))
def _facade(look: str) -> dict[str, str]:
    stage = tower_stage(Plan((DARK * 7,) * 5), look)
    first, last, shapes = stage.lights[0].box, stage.lights[-1].box, stage.layers["building"]
    left, right = first.left - 10, last.right + 10
    return {
        "roof": _picture(shapes, Box(left, first.top - 104, right, first.top)),
        "wall": _picture(shapes, Box(left, last.top, right, last.top + 1), fit="none"),
        "lobby": _picture(shapes, Box(left, last.bottom, right, GROUND)),
        "windows": LOOKS[look].windows,
    }


@lru_cache(maxsize=512)
def _small_month(look: str, days: tuple[bool, ...]) -> SafeString:
    floors, rest = divmod(len(days), _SMALL_MONTH_COLUMNS)
    top = [(DARK * rest).ljust(_SMALL_MONTH_COLUMNS, WALL)] if rest else []
    plan = Plan((*top, *[DARK * _SMALL_MONTH_COLUMNS] * floors))
    _, shapes = miniature(plan, look, lit_from_the_ground(plan, days))
    return _picture(shapes, _SMALL_MONTH_FRAME)


def _picture(shapes: Iterable[Shape], frame: Box, fit: str = "xMidYMax") -> SafeString:
    shown = (shape for shape in shapes if bounds(shape).top < frame.bottom and bounds(shape).bottom > frame.top)
    return SafeString(
        f'<svg viewBox="{svg.view_box(frame)}" preserveAspectRatio="{fit}" aria-hidden="true">'
        f"{svg.elements(shown)}</svg>"
    )
