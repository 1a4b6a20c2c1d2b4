"""A cache of rendered pages, each with placeholders (holes) for the few values that change on a move.

A template marks a hole as `{% hole presses %}`. Any other use of that variable, such as `{% if presses %}`, would be
decided once for all later values, so it raises HoleMisuseError.
"""

import re
from collections.abc import Collection, Hashable, Mapping
from functools import lru_cache
from typing import Any

from django import template
from django.template import Context, Engine, Template
from django.template.base import Parser, Token
from django.utils.html import conditional_escape
from django.utils.translation import get_language

_MARKER = re.compile(rb"\x00(\w+)\x00")  # nothing that the site stores can hold a NUL

register = template.Library()


class HoleMisuseError(Exception):
    pass


class Hole:
    """Stands in for a variable while the stencil is rendered."""

    def __init__(self, name: str) -> None:
        self.marker = f"\0{name}\0"
        self.misused = False

    def __call__(self) -> str:
        """A template calls any variable that it looks up. Raising here would not do: `{% if %}` swallows errors."""
        self.misused = True
        return ""


def render_with_holes(template_name: str, context: Mapping[str, Any], holes: Collection[str]) -> bytes:
    """Gives the same page as `render_to_string`. All values but the holes form the cache key, so keep them few."""
    fixed = tuple((name, value) for name, value in context.items() if name not in holes)
    language = get_language()
    # The template is part of the key, so a stencil goes when Django reloads an edited template.
    parts = list(_render_stencil(Engine.get_default().get_template(template_name), fixed, tuple(holes), language))
    parts[1::2] = [conditional_escape(context[name.decode()]).encode() for name in parts[1::2]]
    return b"".join(parts)


@lru_cache(maxsize=128)  # a tower's stencil takes about 130 KB, with the drawing that its key keeps alive
def _render_stencil(
    template: Template, fixed: tuple[tuple[str, Hashable], ...], names: tuple[str, ...], language: str
) -> list[bytes]:
    """Returns the page split at its holes: markup and the names of holes, by turns. `language` is only a key."""
    holes = {name: Hole(name) for name in names}
    rendered = template.render(Context({**dict(fixed), **holes}))
    for name, hole in holes.items():
        if hole.misused:
            raise HoleMisuseError(f"{template.name} can use “{name}” only as {{% hole {name} %}}")
    return _MARKER.split(rendered.encode())


class HoleNode(template.Node):
    def __init__(self, name: str) -> None:
        self.name = name

    def render(self, context: template.Context) -> str:
        value = context[self.name]
        if isinstance(value, Hole):
            return value.marker
        return conditional_escape(value() if callable(value) else value)


@register.tag
def hole(parser: Parser, token: Token) -> HoleNode:
    """Prints a variable that changes from move to move, with no filter and no `as`."""
    _, *arguments = token.split_contents()
    if len(arguments) != 1 or not arguments[0].isidentifier():
        raise template.TemplateSyntaxError("hole takes the name of one variable, as in {% hole presses %}")
    return HoleNode(arguments[0])
