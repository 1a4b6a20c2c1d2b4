from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from core.admin import ModerationAdmin, pupils_lost
from leagues.forms import LeagueForm
from leagues.models import League


@admin.register(League)
class LeagueAdmin(ModerationAdmin[League]):
    form = LeagueForm
    fields = ("name", "closed", "owned_by", "size", "made")
    list_display = ("name", "owned_by", "made", "state")
    list_filter = ("closed",)
    list_select_related = ("owner",)
    search_fields = ("name", "owner__folded_name")
    search_help_text = "A league’s name, or its owner’s."
    view_on_site = False  # only its members can
    ordering = ("-id",)
    readonly_fields = ("owned_by", "size", "made")
    actions = ("close", "reopen")

    def get_deleted_objects(self, objs: Sequence[League] | QuerySet[League], request: HttpRequest) -> Any:
        listed, counts, *rest = super().get_deleted_objects(objs, request)
        return listed, counts | pupils_lost(request, objs), *rest

    @admin.display(description="Owner")
    def owned_by(self, league: League) -> str:
        return league.owner.username

    @admin.display(description="State")
    def state(self, league: League) -> str:
        return "Closed" if league.closed else "Open"

    @admin.display(description="Members")
    def size(self, league: League) -> int:
        return league.members.count()

    @admin.action(description="Close", permissions=["change"])
    def close(self, request: HttpRequest, leagues: QuerySet[League]) -> None:
        self.update_each(request, leagues, "Closed", closed=True)

    @admin.action(description="Open again", permissions=["change"])
    def reopen(self, request: HttpRequest, leagues: QuerySet[League]) -> None:
        self.update_each(request, leagues, "Opened again", closed=False)
