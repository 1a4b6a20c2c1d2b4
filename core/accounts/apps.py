from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class AccountsConfig(AppConfig):
    name = "core.accounts"
    verbose_name = "People"

    def ready(self) -> None:
        from core.accounts import expiry
        from core.accounts.entering import remember_player
        from core.upkeep import RULES

        user_logged_in.connect(remember_player)
        RULES.extend(expiry.RULES)
