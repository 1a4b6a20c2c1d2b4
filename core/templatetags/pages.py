"""Tags and filters that every template has."""

from typing import Any
from weakref import WeakKeyDictionary

from django import template
from django.conf import settings
from django.template.base import FilterExpression, NodeList, Parser, Token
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


@register.tag
def once(parser: Parser, token: Token) -> template.Node:
    """`{% once deal %}` renders its body once for as long as that object lives; `{% once %}`, once per process.

    Most of a puzzle's page is the same after every move, and rendering is most of what a move costs.
    """
    body = parser.parse(("endonce",))
    parser.delete_first_token()
    names = token.split_contents()[1:]
    return _Once(body, parser.compile_filter(names[0]) if names else None)


class _Once(template.Node):
    def __init__(self, body: NodeList, owner: FilterExpression | None) -> None:
        self.nodelist, self.owner = body, owner
        self.rendered: WeakKeyDictionary[Any, str] = WeakKeyDictionary()

    def render(self, context: template.Context) -> str:
        owner = self.owner.resolve(context) if self.owner else self
        markup = self.rendered.get(owner)
        if markup is None or settings.DEBUG:
            markup = self.rendered[owner] = self.nodelist.render(context)
        return markup
