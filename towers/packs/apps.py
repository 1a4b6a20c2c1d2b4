from django.apps import AppConfig
from django.db.models.signals import pre_delete


class PacksConfig(AppConfig):
    name = "towers.packs"

    def ready(self) -> None:
        from core.play.game import register
        from towers.packs.authoring import delete_packs_of
        from towers.packs.game import PACK_TOWERS

        register(PACK_TOWERS)
        # After the leagues' receiver, because leagues are locked before packs.
        pre_delete.connect(delete_packs_of, "accounts.User")
