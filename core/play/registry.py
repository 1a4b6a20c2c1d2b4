"""How a game joins the site: its results are adopted, exported and pruned with the others."""

from typing import Any

from core.play.cleanup import ResultFilter, guest_results_rule
from core.play.game import GAMES, Game


def register(game: Game[Any], spare: ResultFilter = lambda rows, cutoff: rows, unless: str = "") -> None:
    """Adds a game. `spare` removes from the expired results any that must be kept, and `unless` says which."""
    game.cleanup_rule = guest_results_rule(game, spare, unless)
    GAMES[game.slug] = game
