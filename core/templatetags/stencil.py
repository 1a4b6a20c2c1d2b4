from django import template
from django.template.base import Parser, Token
from django.utils.html import conditional_escape

from core.stencil import Hole

register = template.Library()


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
    """Prints a variable that changes from move to move, with no filter and no `as`. See core/stencil.py."""
    _, *arguments = token.split_contents()
    if len(arguments) != 1 or not arguments[0].isidentifier():
        raise template.TemplateSyntaxError("hole takes the name of one variable, as in {% hole presses %}")
    return HoleNode(arguments[0])
