from django.apps import AppConfig

from core.signals import site_migrated


class PacksConfig(AppConfig):
    name = "towers.packs"

    def ready(self) -> None:
        from core.play.game import register
        from towers.packs.files import load_starter_packs
        from towers.packs.game import PACK_TOWERS

        register(PACK_TOWERS)
        site_migrated.connect(load_starter_packs)
