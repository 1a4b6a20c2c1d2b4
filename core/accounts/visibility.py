from uuid import UUID

from django.db import transaction

from core.accounts.models import Player
from core.hooks import notify_players_changed


@transaction.atomic
def set_visibility(id: UUID, **flags: bool) -> None:
    """Sets `private` or `hidden`, and has the leaderboards follow."""
    player = Player.lock(id)
    for name, value in flags.items():
        setattr(player, name, value)
    player.save(update_fields=flags)
    notify_players_changed([player])
