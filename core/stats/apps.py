from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save

from core.signals import finish_saved, result_saved


class StatsConfig(AppConfig):
    name = "core.stats"
    label = "figures"  # its tables were released under this label

    def ready(self) -> None:
        from core.stats.totals import count_finish, count_player, count_signup

        result_saved.connect(count_player)
        finish_saved.connect(count_finish)
        post_save.connect(count_signup, settings.AUTH_USER_MODEL)
