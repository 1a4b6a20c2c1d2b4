from django.apps import AppConfig
from django.db.models.signals import pre_delete

from core.signals import players_changed


class LeaderboardsConfig(AppConfig):
    name = "core.leaderboards"

    def ready(self) -> None:
        from core.accounts.models import Player
        from core.leaderboards.standings import uncount_player, update_standings

        pre_delete.connect(uncount_player, Player)
        players_changed.connect(update_standings)
