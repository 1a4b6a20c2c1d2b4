from django.apps import AppConfig


class TowersConfig(AppConfig):
    name = "towers"

    def ready(self) -> None:
        from core.play.registry import register
        from towers.game import TOWERS
        from towers.grid.game import GRID, spare_bests

        register(TOWERS)
        register(GRID, spare_bests, unless=", except the bests of a guest who still plays")
