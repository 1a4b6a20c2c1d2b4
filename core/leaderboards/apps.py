from django.apps import AppConfig
from django.db.models.signals import pre_delete


class LeaderboardsConfig(AppConfig):
    name = "core.leaderboards"

    def ready(self) -> None:
        from core.accounts.models import Player
        from core.leaderboards.standings import uncount_player

        pre_delete.connect(uncount_player, Player)
