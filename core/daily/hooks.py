from uuid import UUID

from core.clock import from_microseconds
from core.daily.adoption import adopt_entries
from core.daily.cleanup import GUEST_ENTRIES
from core.daily.finishes import RaceFinish
from core.daily.models import Entry
from core.daily.scoring import score_entries
from core.hooks import Hooks
from core.leaderboards.scores import Score


def entry_scores(player: UUID) -> dict[str, Score]:
    return score_entries(Entry.objects.filter(player=player).scored())


def export_entries(player: UUID) -> dict[str, object]:
    fields = ("game", "day", "started", "finished", "presses", "seconds", "helped", "stars", "voided")
    daily = [
        {name: getattr(entry, name) for name in fields}
        | {"contenders": [_export_finish(finish) for finish in entry.finishes]}
        for entry in Entry.objects.filter(player=player).order_by("day", "game")
    ]
    return {"daily": daily}


def _export_finish(finish: RaceFinish) -> dict[str, object]:
    return {"finished": from_microseconds(finish.made), "presses": finish.presses, "helped": finish.helped}


hooks = Hooks(
    adopt_guest=adopt_entries,
    leaderboard_scores=entry_scores,
    export_data=export_entries,
    cleanup_rules=lambda: [GUEST_ENTRIES],
)
