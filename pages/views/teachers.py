"""The way in for teachers, and the export of their pupils' data."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from assignments.live import STARTS_KEPT
from core.accounts.visitor import AccountRequest
from leagues.membership import MAX_MEMBERS
from leagues.models import League
from leagues.pupils import CARDS_AN_HOUR, MAX_PUPILS
from leagues.views.access import league_view
from pages.export import export_data


@require_safe
def teachers(request: HttpRequest) -> HttpResponse:
    limits = {"most_members": MAX_MEMBERS, "most_pupils": MAX_PUPILS, "cards_an_hour": CARDS_AN_HOUR}
    return render(request, "pages/teachers.html", limits | {"starts_kept": STARTS_KEPT})


@require_safe
@league_view(as_teacher=True, even_closed=True)
def pupils_json(request: AccountRequest, league: League) -> HttpResponse:
    """What each card account's own /me.json holds. An ordinary account's data is its owner's alone."""
    members = league.memberships.filter(user__in=league.card_accounts()).select_related("user__player").by_name()
    if chosen := request.GET.get("pupil"):
        members = [each for each in members if str(each.user_id) == chosen]
        if not members:
            raise Http404(_("This class has no such pupil with a card."))
    data = {"class": league.name, "pupils": [export_data(each.user.player.id) for each in members]}
    return JsonResponse(data, headers={"Content-Disposition": 'attachment; filename="pupils.json"'})
