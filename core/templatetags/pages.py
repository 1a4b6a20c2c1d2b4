"""Filters that every template has."""

from django import template
from django.utils.safestring import SafeString

from core import text

register = template.Library()
register.filter("counted", text.counted)
register.filter("duration", text.duration)


@register.filter
def thousands(number: int) -> str:
    return f"{number:,}"


@register.filter
def stars(earned: int) -> SafeString:
    return _STARS[earned or 0]


_STARS = [
    SafeString(f'<span class="stars" role="img" aria-label="{n} of 3 stars"><b>{"★" * n}</b>{"☆" * (3 - n)}</span>')
    for n in range(4)
]
