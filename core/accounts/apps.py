from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class AccountsConfig(AppConfig):
    name = "core.accounts"
    verbose_name = "People"

    def ready(self) -> None:
        from core.accounts.login import remember_player

        user_logged_in.connect(remember_player)
