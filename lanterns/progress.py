"""The levels as one player has won them."""

from dataclasses import dataclass
from itertools import count

from django.utils.safestring import SafeString

from core.accounts.visitor import Visitor
from lanterns.board import sample_picture
from lanterns.models import LanternResult
from lanterns.puzzle.levels import LEVELS, Level


@dataclass(frozen=True)
class LevelProgress:
    level: Level
    picture: SafeString
    won: int
    stars: int
    next_name: str  # of the first row not yet won
    next_row: int  # the same row, counted from 1


def level_progress(visitor: Visitor) -> list[LevelProgress]:
    won = LanternResult.objects.filter(player=visitor.player, stars__gt=0).values_list("puzzle", "stars")
    stars: dict[str, int] = dict(won) if visitor.known else {}
    return [_progress(number, stars) for number in range(len(LEVELS))]


def _progress(number: int, stars: dict[str, int]) -> LevelProgress:
    stem = f"row-{number}-"
    earned = [each for name, each in stars.items() if name.startswith(stem)]
    serial = next(serial for serial in count() if f"{stem}{serial}" not in stars)
    return LevelProgress(
        level=LEVELS[number],
        picture=sample_picture(number),
        won=len(earned),
        stars=sum(earned),
        next_name=f"{stem}{serial}",
        next_row=serial + 1,
    )
