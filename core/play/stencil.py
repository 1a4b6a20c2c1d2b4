"""Rendering a page once, and afterwards only filling in its text. Rendering would be half of what a move costs."""

import re
from collections.abc import Hashable, Mapping
from functools import lru_cache
from html import escape

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

_HOLE = re.compile(r"\x00(\w+)\x00")  # nothing that the site stores can hold a NUL


def stencilled(template: str, context: Mapping[str, Hashable]) -> bytes:
    """What `render_to_string` gives, for a template that only prints its strings or asks whether they are empty.

    Each string is a hole. Every other value chooses the stencil, so those should be few and seldom change.
    """
    text = {name: value for name, value in context.items() if isinstance(value, str) and value}
    first, rest = _stencil(template, tuple(text), tuple(item for item in context.items() if item[0] not in text))
    filled = {
        name: (value if isinstance(value, SafeString) else escape(value)).encode() for name, value in text.items()
    }
    return b"".join([first, *(part for hole, after in rest for part in (filled[hole], after))])


@lru_cache(maxsize=192)
def _stencil(
    template: str, holes: tuple[str, ...], fixed: tuple[tuple[str, Hashable], ...]
) -> tuple[bytes, list[tuple[str, bytes]]]:
    first, *rest = _HOLE.split(render_to_string(template, dict(fixed) | {name: f"\0{name}\0" for name in holes}))
    return first.encode(), [(hole, after.encode()) for hole, after in zip(rest[::2], rest[1::2], strict=True)]
