from uuid import UUID

from assignments.models import Assignment
from assignments.reminders import next_step
from core.accounts.models import User
from core.hooks import Hooks


def export_assignments(player: UUID) -> dict[str, object]:
    """Those of the player's leagues, with the puzzles that were set for them. How they did is among their results."""
    user = User.objects.filter(player=player).first()
    if user is None:
        return {"assignments": []}
    assignments = Assignment.objects.filter(league__members=user).select_related("league")
    return {
        "assignments": [
            {
                "league": each.league.name,
                "title": each.title,
                "game": each.game,
                "puzzles": [each.name_for(name, user.pk) for name in each.puzzles],
                "due": each.due,
            }
            for each in assignments
        ]
    }


def delete_assignments(league_id: int) -> None:
    """The heir is likely to be a pupil, who must not see the others' rows."""
    Assignment.objects.filter(league=league_id).delete()


hooks = Hooks(export_data=export_assignments, league_inherited=delete_assignments, next_step=next_step)
