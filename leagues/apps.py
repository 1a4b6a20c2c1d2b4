from django.apps import AppConfig

from core.signals import entries_revised


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from leagues.winners import reopen_weeks

        entries_revised.connect(reopen_weeks)
