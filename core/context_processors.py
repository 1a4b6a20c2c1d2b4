"""What every page and mail may say about the site, whoever asks."""

from django.conf import settings
from django.http import HttpRequest


def site_names(request: HttpRequest | None = None) -> dict[str, str]:
    return {"site_name": settings.SITE_NAME, "operator_name": settings.OPERATOR_NAME}
