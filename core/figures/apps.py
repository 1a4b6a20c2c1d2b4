from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save, pre_delete

from core import signals


class FiguresConfig(AppConfig):
    name = "core.figures"

    def ready(self) -> None:
        from core.accounts.models import Player
        from core.figures.activity import count_finish, count_player, count_signup
        from core.figures.races import revise_races, revise_races_of
        from core.figures.rebuild import rebuild_totals

        post_save.connect(count_signup, settings.AUTH_USER_MODEL)
        pre_delete.connect(revise_races_of, Player)
        signals.site_migrated.connect(rebuild_totals)
        signals.result_saved.connect(count_player)
        signals.finish_saved.connect(count_finish)
        signals.races_changed.connect(revise_races)
