"""The checks on the operator's settings, and what follows a migration."""

from functools import partial
from typing import Any

from django.apps import AppConfig, apps
from django.conf import settings
from django.core import checks
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models.signals import post_migrate
from django.utils import translation
from django.utils.formats import number_format

from core.signals import site_migrated
from core.translation import use

SHORTEST_KEY = 32


class CoreConfig(AppConfig):
    name = "core"

    def ready(self) -> None:
        use(translation, partial(number_format, force_grouping=True))
        checks.register(check_settings)
        checks.register(check_key_length, deploy=True)
        post_migrate.connect(_after_migrate)


def check_settings(**kwargs: Any) -> list[checks.CheckMessage]:
    found: list[checks.CheckMessage] = []
    if settings.HTTPS and settings.DEBUG:
        found.append(checks.Error("DEBUG is on for a public site.", hint="Unset DEBUG.", id="lamplighter.E001"))
    if "*" in settings.ALLOWED_HOSTS and settings.SENDS_MAIL and not settings.SITE_URL:
        message = "With ALLOWED_HOSTS=*, a stranger could have reset links point at their own site."
        found.append(checks.Error(message, hint="Set SITE_URL too.", id="lamplighter.E003"))
    try:
        validate_email(settings.CONTACT_EMAIL or "unset@example.org")
    except ValidationError:
        hint = "Write it as name@example.org, or unset it."
        found.append(checks.Error("CONTACT_EMAIL is no e-mail address.", hint=hint, id="lamplighter.E002"))
    return found


def check_key_length(**kwargs: Any) -> list[checks.CheckMessage]:
    """Only `serve` and `check --deploy` run this, so that a site with a short key can still be backed up."""
    if len(settings.SECRET_KEY) >= SHORTEST_KEY:
        return []
    where = f"The key in {settings.KEY_FILE}" if settings.KEY_IS_GENERATED else "SECRET_KEY"
    hint = (
        "Replace it with the output of `openssl rand -hex 32`, and on PostgreSQL start once with `serve --new-key`. "
        "That signs everyone out, and loses no account or result."
    )
    message = f"{where} has under {SHORTEST_KEY} characters, so it could be guessed."
    return [checks.Error(message, hint=hint, id="lamplighter.E004")]


def _after_migrate(sender: AppConfig, **kwargs: Any) -> None:
    """Loads initial data after the last app's signal, when permissions exist, unless migrations are pending."""
    from core.accounts.admin import update_curator_group
    from core.operations.startup import has_pending_migrations

    last_app = [config for config in apps.get_app_configs() if config.models_module][-1]
    if sender is last_app and not has_pending_migrations():
        site_migrated.send(sender)
        update_curator_group()
