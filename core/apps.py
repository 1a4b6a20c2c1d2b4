from typing import Any

from django.apps import AppConfig, apps
from django.core import checks
from django.db.models.signals import post_migrate

from core.checks import check_key_length, check_settings
from core.signals import site_migrated


class CoreConfig(AppConfig):
    name = "core"

    def ready(self) -> None:
        checks.register(check_settings)
        checks.register(check_key_length, deploy=True)
        post_migrate.connect(_after_migrate)


def _after_migrate(sender: AppConfig, **kwargs: Any) -> None:
    """Loads initial data after the last app's signal, when permissions exist, unless migrations are pending."""
    from core.accounts.admin import update_curator_group
    from core.operations.startup import has_pending_migrations

    last_app = [config for config in apps.get_app_configs() if config.models_module][-1]
    if sender is last_app and not has_pending_migrations():
        site_migrated.send(sender)
        update_curator_group()
