from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.contrib.admin import apps
from django.db.models.signals import pre_delete


class PagesConfig(AppConfig):
    name = "pages"

    def ready(self) -> None:
        pre_delete.connect(_release_account, settings.AUTH_USER_MODEL)


class CuratorAdminConfig(apps.AdminConfig):
    default = False  # it stands for Django's admin, and not for this app
    default_site = "pages.admin_site.CuratorSite"


def _release_account(instance: Any, origin: object, **kwargs: Any) -> None:
    """Before an account is deleted, whoever asks for that. Locks go in the usual order: player, leagues, packs."""
    from core.accounts.models import Player
    from leagues.membership import leave_all_leagues
    from towers.packs.authoring import delete_packs

    Player.lock_existing(user=instance)
    leave_all_leagues(instance, origin)
    delete_packs(instance.packs.all())  # even with no pack it takes its turn, as its results on others' packs go too
