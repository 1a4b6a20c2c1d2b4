from django.apps import AppConfig


class PacksConfig(AppConfig):
    name = "towers.packs"

    def ready(self) -> None:
        from core.play.game import register
        from towers.packs.game import PACK_TOWERS

        register(PACK_TOWERS)
