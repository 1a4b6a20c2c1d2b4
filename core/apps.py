from typing import Any

from django.apps import AppConfig, apps
from django.core import checks
from django.db.models.signals import post_migrate


class CoreConfig(AppConfig):
    name = "core"

    def ready(self) -> None:
        from core.operations.checks import check_settings

        checks.register(check_settings)
        post_migrate.connect(_seed)


def _seed(sender: AppConfig, **kwargs: Any) -> None:
    """After the last app's signal, when permissions exist, and only on a database that today's models fit."""
    from core.operations.preparing import is_behind
    from core.upkeep import plant_seeds

    if sender is [config for config in apps.get_app_configs() if config.models_module][-1] and not is_behind():
        plant_seeds()
