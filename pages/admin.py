from django.contrib import admin

from core.admin import ChangesOnlyAdmin
from pages.models import OwnerText


@admin.register(OwnerText)
class OwnerTextAdmin(ChangesOnlyAdmin[OwnerText]):
    """It speaks for whoever answers for the site, so curators get no permission here."""

    list_display = ("page",)
    ordering = ("page",)
