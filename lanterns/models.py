from dataclasses import dataclass
from itertools import count

from core.accounts.visitor import Visitor
from core.play.models import Result
from lanterns.rules import LEVELS, Level


class LanternResult(Result):
    pass


@dataclass(frozen=True)
class LevelProgress:
    level: Level
    won: int
    stars: int
    next_name: str  # of the first row not yet won
    next_row: int  # the same row, counted from 1


def level_progress(visitor: Visitor) -> list[LevelProgress]:
    won = LanternResult.objects.filter(player=visitor.player_id, stars__gt=0).values_list("puzzle", "stars")
    stars: dict[str, int] = dict(won) if visitor.has_cookie else {}
    progresses = []
    for number, level in enumerate(LEVELS):
        stem = f"row-{number}-"
        earned = [each for name, each in stars.items() if name.startswith(stem)]
        serial = next(serial for serial in count() if f"{stem}{serial}" not in stars)
        progresses.append(LevelProgress(level, len(earned), sum(earned), f"{stem}{serial}", serial + 1))
    return progresses
