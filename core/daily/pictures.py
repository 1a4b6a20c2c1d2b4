"""A day's puzzle as a picture that gives no answer away."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from django.utils.safestring import SafeString

from core.play.board import still
from core.play.game import Deal

if TYPE_CHECKING:
    from core.daily.game import DailyGame


@lru_cache(maxsize=12)
def daily_picture(game: "DailyGame[Any]", deal: Deal[Any], state: str) -> SafeString:
    """`state` is "covered", "playing" or "won"."""
    if state == "covered":
        return still(game.covered(deal))
    stage = game.stage(deal)
    # Everything lit, because a solved row of lanterns would be an uncounted solution.
    return still(stage, (1 << len(stage.lights)) - 1 if state == "won" else deal.puzzle.lit(0))
