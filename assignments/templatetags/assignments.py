from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from assignments.progress import Outcome, due_assignments

register = template.Library()
register.simple_tag(due_assignments)  # for a league's page, whose view knows nothing of assignments


@register.filter
def outcome_cells(outcomes: list[Outcome]) -> SafeString:
    """A class's table has thousands of cells, but few kinds, so each kind is rendered once."""
    kinds = ((each.stars, each.presses, each.par, each.helped, each.late, each.from_link) for each in outcomes)
    return SafeString("".join(_cell(*kind) for kind in kinds))


@lru_cache(maxsize=512)
def _cell(stars: int, presses: int | None, par: int | None, helped: bool, late: bool, from_link: bool) -> str:
    context = {"stars": stars, "presses": presses, "par": par, "helped": helped, "late": late, "from_link": from_link}
    return " ".join(render_to_string("assignments/cell.html", context).split())
