from datetime import date
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest

from core import clock
from core.accounts.models import Player
from core.accounts.names import fold_name
from core.admin import ModerationAdmin
from core.daily.game import daily_games
from core.daily.models import Entry
from core.play.records import delete_scored_rows
from core.signals import entries_revised, players_changed
from core.text import duration


class RaceFilter(admin.SimpleListFilter):
    """Its choices are worked out, where Django's own filters would read the whole table for them."""

    title = parameter_name = "race"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin[Entry]) -> list[tuple[str, str]]:
        return [(key, f"{day:%a %d %b}: {game}") for key, (game, day) in self.races().items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Entry]) -> QuerySet[Entry]:
        game, day = self.races().get(self.value() or "", (None, None))
        return queryset.filter(game=game, day=day) if game and day else queryset

    def races(self) -> dict[str, tuple[str, date]]:
        week = [clock.today() - back * clock.DAY for back in range(7)]
        return {f"{game.slug}-{day}": (game.slug, day) for day in week for game in daily_games()}


@admin.register(Entry)
class EntryAdmin(ModerationAdmin[Entry]):
    list_display = ("race", "player", "presses", "time")
    list_filter = (RaceFilter,)
    list_select_related = ("player__user",)
    search_fields = ("player__user__folded_name",)
    search_help_text = "A player’s name, or part of it."
    sortable_by = ("presses", "time")
    ordering = ("-id",)
    readonly_fields = ("player", "game", "day", "started", "finished", "presses", "seconds", "helped", "stars")
    fieldsets = (
        (
            None,
            {
                "fields": ("voided",),
                "description": "A voided result leaves every leaderboard, and the player cannot enter that race again.",
            },
        ),
        ("The result", {"fields": readonly_fields}),
    )
    actions = ("void", "reinstate")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        """A card account's results are for its teachers."""
        return super().get_queryset(request).filter(finished__isnull=False, player__user__card=None)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Entry], search_term: str
    ) -> tuple[QuerySet[Entry], bool]:
        """Players first, so that the search never walks the entries."""
        players = Player.objects.filter(user__folded_name__contains=fold_name(search_term.strip()))
        return queryset.filter(player__in=players) if search_term.strip() else queryset, False

    def save_model(self, request: HttpRequest, obj: Entry, form: ModelForm[Entry], change: bool) -> None:
        if form.has_changed():
            _set_voided(obj, obj.voided)

    def construct_change_message(self, request: HttpRequest, form: Any, formsets: Any, add: bool = False) -> Any:
        if not form.has_changed():
            return []
        return "Voided." if form.instance.voided else "Reinstated."

    def delete_model(self, request: HttpRequest, obj: Entry) -> None:
        self.delete_queryset(request, Entry.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Entry]) -> None:
        with transaction.atomic():
            for player in Player.lock_existing(pk__in=queryset.values("player")):
                days = set(queryset.filter(player=player).values_list("day", flat=True))
                entries_revised.send(Entry, player=player, days=days)
            delete_scored_rows(queryset)

    @admin.display(description="Race")
    def race(self, entry: Entry) -> str:
        name = f"{entry.game.capitalize()}, {entry.day.day} {entry.day:%b %Y}"
        return f"{name} (voided)" if entry.voided else name

    @admin.display(description="Time", ordering="seconds")
    def time(self, entry: Entry) -> str:
        return f"{duration(entry.seconds)} with help" if entry.helped else duration(entry.seconds)

    @admin.action(description="Void: take off the leaderboards", permissions=["change"])
    def void(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        self.change_each(request, entries, "Voided", lambda entry: _set_voided(entry, True))

    @admin.action(description="Reinstate", permissions=["change"])
    def reinstate(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        self.change_each(request, entries, "Reinstated", lambda entry: _set_voided(entry, False))


@transaction.atomic
def _set_voided(entry: Entry, voided: bool) -> bool:
    """Returns whether that changed it."""
    owners = Player.lock_existing(pk=entry.player_id)
    if not Entry.objects.filter(pk=entry.pk, player__in=owners, voided=not voided).update(voided=voided):
        return False
    entries_revised.send(Entry, player=owners[0], days=[entry.day])
    players_changed.send(Entry, players=owners)
    return True
