from django.apps import AppConfig
from django.db.models.signals import pre_delete


class DailyConfig(AppConfig):
    name = "core.daily"
    verbose_name = "Daily race"

    def ready(self) -> None:
        from core.accounts.models import Player
        from core.accounts.signals import adopting, exporting, player_changed
        from core.daily import keeping, standings
        from core.play.registry import remove_owned
        from core.upkeep import RULES, Rule

        adopting.connect(keeping.adopt_entries)
        exporting.connect(keeping.export_entries)
        player_changed.connect(standings.restate)
        pre_delete.connect(standings.withdraw, Player)
        RULES.append(Rule("guests’ daily entries", "with their results", keeping.expired_entries, remove_owned))
