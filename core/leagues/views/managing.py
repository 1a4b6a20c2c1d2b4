"""What a league's owner can do."""

import re
from typing import Any

from django.contrib import messages
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_POST
from django.views.generic import FormView

from core.accounts.models import User
from core.guards.mixins import RefusalFormMixin
from core.leagues.forms import LeagueForm
from core.leagues.membership import hand_over_league, leave_league
from core.leagues.models import League, new_code
from core.leagues.views.access import league_view


@method_decorator(league_view(as_owner=True), name="dispatch")
class ManageView(RefusalFormMixin, FormView[LeagueForm]):
    template_name = "leagues/manage.html"
    form_class = LeagueForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.league: League = kwargs["league"]
        return super().dispatch(request, *args, **kwargs)

    def get_initial(self) -> dict[str, Any]:
        return {"name": self.league.name}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        others = self.league.members.exclude(pk=self.league.owner_id).order_by(Lower("username"))
        return super().get_context_data(league=self.league, members=others.values("id", "username"), **kwargs)

    def form_valid(self, form: LeagueForm) -> HttpResponse:
        League.objects.filter(pk=self.league.pk).update(name=form.cleaned_data["name"])
        messages.success(self.request, "The league is renamed.")
        return redirect("leagues:manage", self.league.slug)


@require_POST
@league_view(as_owner=True)
def renew_invite(request: HttpRequest, league: League) -> HttpResponse:
    League.objects.filter(pk=league.pk).update(invite=new_code())
    messages.success(request, "The old link has stopped working. Share the new one.")
    return redirect("leagues:manage", league.slug)


@require_POST
@league_view(as_owner=True)
def remove_member(request: HttpRequest, league: League) -> HttpResponse:
    if member := _chosen_member(request, league):
        leave_league(league, member)
        messages.success(request, f"{member} is out of the league. Renew the link if they should not come back.")
    else:
        messages.warning(request, "Nobody was removed: the league has no such member.")
    return redirect("leagues:manage", league.slug)


@require_POST
@league_view(as_owner=True)
def hand_over(request: HttpRequest, league: League) -> HttpResponse:
    heir = _chosen_member(request, league)
    if heir is None:
        messages.warning(request, "The league is still yours: it has no such member.")
        return redirect("leagues:manage", league.slug)
    hand_over_league(league, heir)
    messages.success(request, f"{heir} owns the league now. You are still a member.")
    return redirect(league)


def _chosen_member(request: HttpRequest, league: League) -> User | None:
    """The page sends "id:12", because a name may change while it is open. A script may send a name."""
    chosen = request.POST.get("member", "")
    by_id = re.fullmatch(r"id:([0-9]{1,18})", chosen)
    users = User.objects.filter(pk=by_id[1]) if by_id else User.objects.named(chosen)
    return users.filter(leagues=league).exclude(pk=league.owner_id).first()
