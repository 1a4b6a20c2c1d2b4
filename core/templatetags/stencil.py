from django import template

from core.stencil import Hole

register = template.Library()


@register.simple_tag(takes_context=True)
def hole(context: template.Context, name: str) -> object:
    """Prints a variable that changes from move to move. See core/stencil.py."""
    value: object = context.get(name, "")
    if isinstance(value, Hole):
        return value.marker
    return value() if callable(value) else value
