from uuid import UUID

from core.daily.adoption import adopt_entries
from core.daily.cleanup import GUEST_ENTRIES
from core.daily.models import Entry
from core.daily.scoring import score_entries
from core.hooks import Hooks


def entry_scores(player: UUID) -> dict[str, int]:
    entries = Entry.objects.filter(player=player).ranked()
    return score_entries(entries.values_list("game", "day", "helped", "presses", "seconds", "stars"))


def export_entries(player: UUID) -> dict[str, object]:
    fields = ("game", "day", "started", "finished", "presses", "seconds", "helped", "stars", "voided")
    return {"daily": list(Entry.objects.filter(player=player).order_by("day", "game").values(*fields))}


hooks = Hooks(
    adopt_guest=adopt_entries,
    leaderboard_scores=entry_scores,
    export_data=export_entries,
    cleanup_rules=lambda: [GUEST_ENTRIES],
)
