from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save, pre_delete


class FiguresConfig(AppConfig):
    name = "core.figures"

    def ready(self) -> None:
        from core.accounts.models import Player
        from core.figures.activity import count_signup
        from core.figures.races import revise_races_of

        post_save.connect(count_signup, settings.AUTH_USER_MODEL)
        pre_delete.connect(revise_races_of, Player)
