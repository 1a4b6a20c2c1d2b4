from django.apps import AppConfig
from django.db.models.signals import pre_delete


class PacksConfig(AppConfig):
    name = "towers.packs"

    def ready(self) -> None:
        from core.play.registry import register
        from towers.packs.authoring import lock_before_deleting
        from towers.packs.game import PACK_TOWERS

        register(PACK_TOWERS)
        pre_delete.connect(lock_before_deleting, "packs.Pack")
