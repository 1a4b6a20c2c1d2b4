from django.apps import AppConfig


class TowersConfig(AppConfig):
    name = "towers"

    def ready(self) -> None:
        from core.play.registry import register
        from core.upkeep import SEEDS, WARMERS
        from towers.campaign_file import load_city
        from towers.catalog import catalog
        from towers.game import TOWERS
        from towers.grid.game import GRID, spare_bests

        register(TOWERS)
        register(GRID, spare_bests, unless=", except the bests of a guest who still plays")
        SEEDS["city"] = load_city
        WARMERS.append(catalog)
