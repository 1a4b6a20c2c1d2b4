from django.http import Http404

from assignments.models import Assignment
from leagues.models import League


def assignment_or_404(league: League, number: int) -> Assignment:
    assignment = league.assignments.filter(number=number).first()
    if assignment is None:
        raise Http404("This league has no such assignment. Its owner may have deleted it.")
    return assignment
