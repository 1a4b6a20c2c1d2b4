from django.apps import AppConfig
from django.db.models.signals import pre_delete

from core.signals import players_changed


class DailyConfig(AppConfig):
    name = "core.daily"
    verbose_name = "Daily race"

    def ready(self) -> None:
        from core.daily.standings import uncount_player, update_standings

        players_changed.connect(update_standings)
        pre_delete.connect(uncount_player, "accounts.Player")
