"""What every app's admin pages build on."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from core.text import counted

ModelT = TypeVar("ModelT", bound=Model)
ALL_PERMISSIONS = ("view", "add", "change", "delete")


class CappedPaginator(Paginator[Any]):
    """Counts no further than anybody pages. Search reaches the rest."""

    @cached_property
    def count(self) -> int:
        assert isinstance(self.object_list, QuerySet)
        return self.object_list.order_by().values("pk")[:10_000].count()


class ModerationAdmin(admin.ModelAdmin[ModelT]):
    """For rows that players make, of which there may be millions."""

    curator_permissions: tuple[str, ...] = ("view", "change")
    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def change_each(
        self, request: HttpRequest, rows: QuerySet[ModelT], done: str, change: Callable[[ModelT], object]
    ) -> None:
        """For a list action. `change` says whether it changed the row, and `done` goes into the history if it did."""
        chosen, changed = list(rows), 0
        for row in chosen:
            with transaction.atomic():
                if change(row):
                    self.log_change(request, row, f"{done}.")
                    changed += 1
        if changed:
            self.message_user(request, f"{done}: {changed:,}.")
        if unchanged := len(chosen) - changed:
            what = counted(unchanged, str(self.opts.verbose_name), str(self.opts.verbose_name_plural))
            self.message_user(request, f"{what} needed no change.", messages.WARNING)

    def update_each(self, request: HttpRequest, rows: QuerySet[ModelT], done: str, **values: object) -> None:
        """`change_each`, where the change is only to give fields these values."""
        differing = self.model._default_manager.exclude(**values)
        self.change_each(request, rows, done, lambda row: differing.filter(pk=row.pk).update(**values))
