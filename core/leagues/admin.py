from django.contrib import admin

from core.admin import ModerationAdmin
from core.leagues.forms import LeagueForm
from core.leagues.models import League


@admin.register(League)
class LeagueAdmin(ModerationAdmin[League]):
    form = LeagueForm
    fields = ("name", "closed", "owned_by", "size")
    list_display = ("name", "owned_by", "made", "closed")
    list_filter = ("closed",)
    list_select_related = ("owner",)
    search_fields = ("name", "owner__username")
    view_on_site = False  # only its members can
    ordering = ("-id",)
    readonly_fields = ("owned_by", "size")

    @admin.display(description="Owner")
    def owned_by(self, league: League) -> str:
        return league.owner.username

    @admin.display(description="Members")
    def size(self, league: League) -> int:
        return league.members.count()
