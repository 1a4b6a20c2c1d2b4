from django.apps import AppConfig


class TowersConfig(AppConfig):
    name = "towers"

    def ready(self) -> None:
        from core.play.registry import register
        from towers.game import TOWERS

        register(TOWERS)
