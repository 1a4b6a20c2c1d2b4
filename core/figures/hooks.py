from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet

from core import clock
from core.accounts.models import Player
from core.cleanup import CleanupRule, delete_rows
from core.figures.activity import count_finish, count_player, merge_play_days
from core.figures.models import PlayDay
from core.figures.period import DAYS_SHOWN
from core.figures.races import revise_races, revise_shared_races
from core.figures.rebuild import rebuild_totals
from core.hooks import Hooks


def adopt_guest(guest: Player, account: Player) -> None:
    merge_play_days(guest, account)
    revise_shared_races(guest, account)


def export_play_days(player: UUID) -> dict[str, object]:
    return {"active_days": list(PlayDay.objects.filter(player=player).order_by("day").values_list("day", flat=True))}


def _old_play_days(now: datetime) -> QuerySet[PlayDay]:
    return PlayDay.objects.filter(day__lt=now.date() - DAYS_SHOWN * clock.DAY)


def _remove_play_days(days: QuerySet[PlayDay]) -> int:
    Player.lock_existing(pk__in=days.values("player"))
    return delete_rows(days)


OLD_PLAY_DAYS = CleanupRule(
    what="notes of who played on a day",
    when=f"after {DAYS_SHOWN} days",
    expired=_old_play_days,
    remove=_remove_play_days,
)

hooks = Hooks(
    initial_data={"daily totals": rebuild_totals},
    adopt_guest=adopt_guest,
    result_saved=count_player,
    finish_saved=count_finish,
    races_changed=revise_races,
    export_data=export_play_days,
    cleanup_rules=lambda: [OLD_PLAY_DAYS],
)
