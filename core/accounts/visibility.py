from uuid import UUID

from django.db import transaction

from core.accounts.models import Player
from core.signals import players_changed


@transaction.atomic
def set_visibility(id: UUID, **flags: bool) -> bool:
    """Sets `private` or `hidden`, and has the leaderboards follow. Returns whether that changed anything."""
    Player.lock_existing(pk=id)
    if not Player.objects.filter(pk=id).exclude(**flags).update(**flags):
        return False
    players_changed.send(Player, players=[Player.objects.get(pk=id)])
    return True
