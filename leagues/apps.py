from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete

from core.signals import entries_revised


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from leagues.membership import leave_all_leagues
        from leagues.winners import reopen_weeks

        pre_delete.connect(leave_all_leagues, settings.AUTH_USER_MODEL)
        entries_revised.connect(reopen_weeks)
