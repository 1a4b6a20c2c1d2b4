from django.apps import AppConfig


class LogicConfig(AppConfig):
    name = "towers.logic"

    def ready(self) -> None:
        from core.play.game import register
        from towers.logic.game import LOGIC

        register(LOGIC)
