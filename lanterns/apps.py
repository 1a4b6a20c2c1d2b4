from django.apps import AppConfig


class LanternsConfig(AppConfig):
    name = "lanterns"

    def ready(self) -> None:
        from core.play.game import register
        from lanterns.game import LANTERNS

        register(LANTERNS)
