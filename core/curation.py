"""What every app's admin pages build on."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest

M = TypeVar("M", bound=Model)
EVERYTHING = ("view", "add", "change", "delete")


class Figure(NamedTuple):
    label: str
    value: str
    link: str = ""
    worrying: bool = False


FIGURES: list[Callable[[], Figure]] = []  # for the admin's front page


class FirstPages(Paginator[Any]):
    """Counts no further than anybody pages. Search reaches the rest."""

    @cached_property
    def count(self) -> int:
        assert isinstance(self.object_list, QuerySet)
        return self.object_list.order_by().values("pk")[:10_000].count()


class ModerationAdmin(admin.ModelAdmin[M]):
    """For rows that players make, of which there may be millions."""

    curators_may: tuple[str, ...] = ("view", "change")
    paginator = FirstPages
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
