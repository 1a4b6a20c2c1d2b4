"""A class's time zone: choosing it, naming it, and finding where its days end."""

from datetime import UTC, date, datetime, time
from functools import cache
from importlib.resources import files
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.utils import timezone
from django.utils.translation import get_language, gettext_lazy, to_locale
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from core import clock


def local_day(zone: ZoneInfo, moment: datetime | None = None) -> date:
    return timezone.localdate(moment, zone)


def end_of_day(day: date, zone: ZoneInfo) -> datetime:
    """The first instant of the next day. zoneinfo reads a skipped midnight as the jump, a repeated one as the first."""
    return datetime.combine(day + clock.DAY, time(), zone).astimezone(UTC)


def last_day_before(deadline: datetime, zone: ZoneInfo) -> date:
    return local_day(zone, deadline - datetime.resolution)


def zone_name(zone: ZoneInfo) -> str:
    if zone.key == "UTC" or zone.key.startswith("Etc/"):
        return datetime.now(zone).strftime("UTC%z").removesuffix("+0000")  # the sign in "Etc/GMT+8" is backwards
    return _("%(place)s time") % {"place": _translated_place(zone)}


def _translated_place(zone: ZoneInfo) -> str:
    if get_language() == settings.LANGUAGE_CODE:
        return _place(zone.key)
    from babel.dates import get_timezone_location  # here, so that a site read in English never loads its tables

    return get_timezone_location(zone, to_locale(get_language()), return_city=True)


def _place(key: str) -> str:
    return key.rpartition("/")[2].replace("_", " ")


def _table(name: str) -> list[list[str]]:
    text = files("tzdata.zoneinfo").joinpath(name).read_text("utf-8")
    return [line.split() for line in text.splitlines() if not line.startswith("#")]


@cache
def _choices() -> list[tuple[str, Any]]:
    regions: dict[str, list[tuple[str, str]]] = {}
    for key in sorted((row[2] for row in _table("zone.tab")), key=lambda key: (key.partition("/")[0], _place(key))):
        regions.setdefault(key.partition("/")[0], []).append((key, _place(key)))
    return [("UTC", "UTC"), *regions.items()]


@cache
def _current_names() -> dict[str, str]:
    """For every name that a zone has had, since browsers still report some old ones, such as Asia/Calcutta."""
    rules = _table("tzdata.zi")
    names = {row[1]: row[1] for row in rules if row[0] == "Z" and row[1] != "Factory"}
    names |= {row[2]: row[1] for row in rules if row[0] == "L"}
    names |= {row[2]: row[2] for row in _table("zone.tab")}  # Oslo shares Berlin's rules, but keeps its name
    return {old: "UTC" if new in ("Etc/UTC", "Etc/GMT") else new for old, new in names.items()}


class ZoneField(forms.CharField):
    """Offers a list of places, and takes any IANA name. With `from_browser`, time_zone.js chooses the device's."""

    def __init__(self, from_browser: bool = False, label: StrOrPromise = "", **kwargs: Any) -> None:
        select = forms.Select({"data-browser-zone": from_browser, "translate": "no"}, _choices())
        super().__init__(label=label or gettext_lazy("Time zone"), widget=select, **kwargs)

    def clean(self, value: Any) -> str:
        if name := _current_names().get(super().clean(value) or "UTC"):
            return name
        raise forms.ValidationError(_("There is no such time zone. Choose one from the list, such as Europe/London."))
