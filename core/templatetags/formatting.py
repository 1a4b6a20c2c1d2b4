"""Filters that every template has."""

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.html import format_html
from django.utils.safestring import SafeString

from core import text

register = template.Library()
register.filter("counted", text.counted)
register.filter("presses", text.counted_presses)
register.filter("duration", text.duration)
register.filter("ordinal", ordinal)


@register.filter
def thousands(number: int) -> str:
    return f"{number:,}"


@register.filter
def stars(earned: int) -> SafeString:
    markup = '<span class="stars" role="img" aria-label="{} of 3 stars"><b>{}</b>{}</span>'
    count = earned or 0
    return format_html(markup, count, *text.star_marks(count))
