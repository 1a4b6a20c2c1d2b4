"""Translation for the modules that import no Django. They speak English until the site hands them its own."""

from collections.abc import Callable
from gettext import NullTranslations
from typing import Any

_translations: Any = NullTranslations()
_group_digits: Callable[[int], str] = "{:,}".format


def use(translations: Any, group_digits: Callable[[int], str]) -> None:
    global _translations, _group_digits
    _translations, _group_digits = translations, group_digits


def gettext(message: str) -> str:
    return str(_translations.gettext(message))


def ngettext(singular: str, plural: str, number: int) -> str:
    return str(_translations.ngettext(singular, plural, number))


def pgettext(context: str, message: str) -> str:
    return str(_translations.pgettext(context, message))


def gettext_noop(message: str) -> str:
    """Marks a constant for the catalogs. It is translated where it is used."""
    return message


def translate_stored(text: str) -> str:
    """For what the site came with and keeps in its database. What a curator has changed stays as they wrote it."""
    return pgettext("stored", text)


def thousands(number: int) -> str:
    """A table has hundreds of small numbers, which need no look at the locale."""
    return str(number) if abs(number) < 1000 else _group_digits(number)
