from typing import Any

from django.conf import settings
from django.core import checks
from django.core.exceptions import ValidationError
from django.core.validators import validate_email


def check_settings(**kwargs: Any) -> list[checks.CheckMessage]:
    found: list[checks.CheckMessage] = []
    if settings.HTTPS and settings.DEBUG:
        found.append(checks.Error("DEBUG is on for a public site.", hint="Unset DEBUG.", id="lamplighter.E001"))
    if settings.HTTPS and not settings.KEY_IS_GENERATED and len(settings.SECRET_KEY) < 32:
        hint = "Use 50 random characters, or unset it to have one made."
        found.append(checks.Warning("SECRET_KEY is short enough to guess.", hint=hint, id="lamplighter.W001"))
    if "*" in settings.ALLOWED_HOSTS and settings.SENDS_MAIL and not settings.SITE_URL:
        message = "With ALLOWED_HOSTS=*, a stranger could have reset links point at their own site."
        found.append(checks.Error(message, hint="Set SITE_URL too.", id="lamplighter.E003"))
    try:
        validate_email(settings.CONTACT_EMAIL or "unset@example.org")
    except ValidationError:
        hint = "Write it as name@example.org, or unset it."
        found.append(checks.Error("CONTACT_EMAIL is no e-mail address.", hint=hint, id="lamplighter.E002"))
    return found
