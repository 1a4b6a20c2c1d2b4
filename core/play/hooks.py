from uuid import UUID

from core.hooks import Hooks
from core.play.adoption import adopt_results
from core.play.game import GAMES


def export_results(player: UUID) -> dict[str, object]:
    results = [
        {"game": game.slug, **result.exported()}
        for game in GAMES.values()
        for result in game.results.objects.filter(player=player).order_by("pk")
    ]
    return {"results": results}


hooks = Hooks(
    adopt_guest=adopt_results,
    export_data=export_results,
    cleanup_rules=lambda: [game.cleanup_rule for game in GAMES.values()],
)
