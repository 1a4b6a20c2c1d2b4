from datetime import datetime
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from assignments.choices import ready_lessons
from assignments.forms import usual_due
from assignments.progress import Outcome, due_assignments, next_assignment
from leagues.models import League
from leagues.zones import end_of_day, last_day_before, local_day, zone_name

register = template.Library()
register.simple_tag(due_assignments)  # for a league's page, whose view knows nothing of assignments
register.simple_tag(next_assignment)
register.filter(zone_name)


@register.simple_tag
def read_deadline(moment: datetime, league: League) -> dict[str, Any]:
    """As the class's clocks have it. It has an `hour` only if it does not end its day."""
    day = last_day_before(moment, league.zone)
    return {
        "day": day,
        "hour": "" if moment == end_of_day(day, league.zone) else f"{moment.astimezone(league.zone):%H:%M}",
        "zone": league.zone,
        "is_today": day == local_day(league.zone),
        "has_passed": moment <= timezone.now(),
    }


@register.simple_tag
def deadline(moment: datetime, league: League, with_year: bool = False) -> SafeString:
    """Words to follow "by"."""
    due = read_deadline(moment, league)
    day = date_format(due["day"], _("l j F Y") if with_year else _("l j F"))
    words = _("%(hour)s on %(day)s, %(zone)s") if due["hour"] else _("the end of %(day)s, %(zone)s")
    words %= {"hour": due["hour"], "day": day, "zone": zone_name(league.zone)}
    markup = '<time class="deadline" datetime="{}" title="{}">{}</time>'
    return format_html(markup, moment.isoformat(), league.time_zone, words)


@register.simple_tag
def due_words(due: dict[str, Any], day_format: str) -> str:
    if due["has_passed"]:
        words = _("Was due %(day)s at %(hour)s") if due["hour"] else _("Was due %(day)s")
    else:
        words = _("Due %(day)s at %(hour)s") if due["hour"] else _("Due %(day)s")
    return words % {"day": date_format(due["day"], day_format), "hour": due["hour"]}


@register.filter
def outcome_cells(outcomes: list[Outcome]) -> SafeString:
    """A class's table has thousands of cells, but few kinds, so each kind is rendered once."""
    kinds = ((each.stars, each.presses, each.par, each.helped, each.late, each.from_link) for each in outcomes)
    language = get_language()
    return SafeString("".join(_cell(language, *kind) for kind in kinds))


@lru_cache(maxsize=512)
def _cell(
    language: str, stars: int, presses: int | None, par: int | None, helped: bool, late: bool, from_link: bool
) -> str:
    context = {"stars": stars, "presses": presses, "par": par, "helped": helped, "late": late, "from_link": from_link}
    return " ".join(render_to_string("assignments/cell.html", context).split())


@register.simple_tag
def lessons_for(league: League) -> dict[str, Any]:
    """For the page of new cards too, whose view knows nothing of assignments."""
    already_set = {tuple(assignment.puzzles): assignment for assignment in league.assignments.all()}
    lessons = [(lesson, already_set.get(lesson.puzzles)) for lesson in ready_lessons()]
    return {"lessons": lessons, "due": usual_due(league)}
