"""Tags that every template has. Each POST form needs one of them."""

import secrets

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html
from django.utils.safestring import SafeString

from core.submissions.fingerprint import ID_FIELD

register = template.Library()


@register.simple_tag
def submission_id() -> SafeString:
    """Prints the id that makes a second tap harmless. Use it in a guest's form, which has no CSRF token."""
    return format_html('<input type="hidden" name="{}" value="{}">', ID_FIELD, secrets.token_urlsafe(16))


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> SafeString:
    """Takes the place of Django's tag, which is how the admin's own forms get an id too."""
    return format_html("{}{}", CsrfTokenNode().render(context), submission_id())
