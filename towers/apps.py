from django.apps import AppConfig

from core.signals import site_migrated


class TowersConfig(AppConfig):
    name = "towers"

    def ready(self) -> None:
        from core.play.game import register
        from towers.campaigns.importing import load_city, load_school
        from towers.game import TOWERS
        from towers.grid import GRID

        register(TOWERS)
        register(GRID)
        site_migrated.connect(load_city)
        site_migrated.connect(load_school)
