from django.apps import AppConfig

from core.signals import site_migrated


class TowersConfig(AppConfig):
    name = "towers"

    def ready(self) -> None:
        from core.play.game import register
        from towers.built_in import load_city, load_school
        from towers.game import TOWERS

        register(TOWERS)
        site_migrated.connect(load_city)
        site_migrated.connect(load_school)
