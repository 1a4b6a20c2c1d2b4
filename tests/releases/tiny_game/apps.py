from django.apps import AppConfig


class TinyGameConfig(AppConfig):
    name = "tests.releases.tiny_game"

    def ready(self):
        from core.play.game import register
        from tests.releases.tiny_game.game import CANDLES, WICKS

        register(CANDLES)
        register(WICKS)
