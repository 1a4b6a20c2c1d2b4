"""What every app's admin pages build on."""

from functools import cached_property
from typing import Any, TypeVar

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest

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
