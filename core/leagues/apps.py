from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "core.leagues"

    def ready(self) -> None:
        from core.accounts.signals import exporting
        from core.leagues.membership import export_leagues

        exporting.connect(export_leagues)
