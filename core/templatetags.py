"""The filters and tags that every template has."""

import secrets
from datetime import datetime
from typing import Any
from urllib.parse import urlencode

from django import template
from django.conf import settings
from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core import clock, text, translation
from core.forms import SUBMISSION_FIELD
from core.play.game import Deal, Game

register = template.Library()
register.filter("counted", text.counted)
register.filter("presses", text.counted_presses)
register.filter("duration", text.duration)
register.filter("isolate", text.isolate)
register.filter("ordinal", ordinal)
register.filter("thousands", translation.thousands)
register.filter("stored", translation.translate_stored)


@register.filter
def stars(earned: int) -> SafeString:
    markup = '<span class="stars" role="img" aria-label="{}"><b>{}</b>{}</span>'
    count = earned or 0
    return format_html(markup, _("%(count)s of 3 stars") % {"count": count}, *text.star_marks(count))


@register.filter
def with_help(count: int) -> str:
    """Nearly every row of a long table has it, and `{% blocktranslate %}` is much slower."""
    return ngettext("%(count)s with help", "%(count)s with help", count) % {"count": count}


@register.simple_tag
def submission_id() -> SafeString:
    return format_html('<input type="hidden" name="{}" value="{}">', SUBMISSION_FIELD, secrets.token_urlsafe(16))


@register.simple_tag
def only_query(**parameters: object) -> str:
    """Unlike `{% querystring %}`, it keeps nothing of the request's own."""
    return f"?{urlencode(parameters)}"


@register.simple_tag
def site_languages() -> list[tuple[str, str]]:
    """Each under its own name, which `{% get_available_languages %}` would translate."""
    return list(settings.LANGUAGES)


@register.inclusion_tag("new_puzzles.html")
def new_puzzles() -> dict[str, datetime]:
    return {"moment": clock.next_midnight()}


@register.simple_tag
def time_left(moment: datetime) -> SafeString:
    """With the wordings from which the script keeps it current."""
    wordings = format_html_join(" ", 'data-{}="{}"', clock.WAIT_WORDINGS.items())
    markup = '<time datetime="{}" data-now="{}" {}>{}</time>'
    return format_html(markup, moment.isoformat(), timezone.now().isoformat(), wordings, clock.time_until(moment))


@register.simple_tag
def local_time(moment: datetime) -> SafeString:
    """The time of day in UTC, which the script turns into the reader's own."""
    return format_html('<time datetime="{}" data-local>{} UTC</time>', moment.isoformat(), f"{moment:%H:%M}")


@register.simple_tag
def game_url(game: Game[Any], route: str, deal: Deal[Any] | None = None, **kwargs: Any) -> str:
    """`{% url %}` for the routes that every game has, in a template that serves them all."""
    return game.reverse(route, deal, **kwargs)


@register.simple_tag
def describe_cells(game: Game[Any], deal: Deal[Any]) -> str:
    return game.board(deal).describe(deal.puzzle, lambda cell: game.cell_name(deal, cell))
