from uuid import UUID

from core.accounts.cleanup import EMPTY_GUESTS, OLD_SESSIONS
from core.accounts.models import Player
from core.hooks import Hooks


def export_player(id: UUID) -> dict[str, object]:
    player = Player.objects.select_related("user").filter(pk=id).first()
    if player is None or player.user is None:
        return {"name": None}
    return {
        "name": player.user.username,
        "removed_names": list(player.user.removed_names.order_by("pk").values("name", "removed")),
        "email": player.user.email,
        "email_confirmed": player.user.email_confirmed,
        "joined": player.user.date_joined,
        "last_sign_in": player.user.last_login,
        "last_played": player.seen,
        "staff": player.user.is_staff,
        "private": player.private,
        "hidden": player.hidden,
    }


hooks = Hooks(export_data=export_player, cleanup_rules=lambda: [OLD_SESSIONS, EMPTY_GUESTS])
