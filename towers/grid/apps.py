from django.apps import AppConfig


class GridConfig(AppConfig):
    name = "towers.grid"

    def ready(self) -> None:
        from core.play.game import register
        from towers.grid.game import GRID

        register(GRID)
