from django.apps import AppConfig


class GridConfig(AppConfig):
    name = "towers.grid"

    def ready(self) -> None:
        from core.play.registry import register
        from towers.grid.cleanup import spare_bests
        from towers.grid.game import GRID

        register(GRID, spare=spare_bests, unless=", except the bests of a guest who still plays")
