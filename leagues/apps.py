from django.apps import AppConfig
from django.db.models.signals import pre_delete

from core.signals import entries_revised, signed_up


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from leagues.membership import delete_card_accounts, keep_newcomer_private
        from leagues.winners import reopen_weeks

        entries_revised.connect(reopen_weeks)
        signed_up.connect(keep_newcomer_private)
        pre_delete.connect(delete_card_accounts, "leagues.League")
