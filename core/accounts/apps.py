from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save, pre_delete


class AccountsConfig(AppConfig):
    name = "core.accounts"
    verbose_name = "People"

    def ready(self) -> None:
        from core.accounts.deletion import end_sessions, link_session
        from core.accounts.middleware import note_sign_out

        user_logged_out.connect(note_sign_out)
        post_save.connect(link_session, "sessions.Session")
        pre_delete.connect(end_sessions, "accounts.User")
