from typing import Any

from django import template

from assignments.lessons import ready_lessons
from assignments.picker import usual_due
from leagues.models import League

register = template.Library()


@register.simple_tag
def lessons_for(league: League) -> dict[str, Any]:
    """For the page of new cards too, whose view knows nothing of assignments."""
    already_set = {tuple(assignment.puzzles): assignment for assignment in league.assignments.all()}
    lessons = [(lesson, already_set.get(lesson.puzzles)) for lesson in ready_lessons()]
    return {"lessons": lessons, "due": usual_due(league)}
