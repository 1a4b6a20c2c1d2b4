"""What the pages that change towers have in common."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from core.admin import ALL_PERMISSIONS, ChangesOnlyAdmin, ModelT
from core.forms import LineField
from towers.campaigns.catalog import publishing_changes
from towers.diagram import diagram
from towers.models import CampaignTower, tower_from_text
from towers.rules.plan import PlanError

LINE_FIELDS: dict[Any, dict[str, Any]] = {models.CharField: {"form_class": LineField}}


def publishing_on_post(request: HttpRequest) -> AbstractContextManager[None]:
    return publishing_changes() if request.method == "POST" else nullcontext()


class PublishingAdmin(ChangesOnlyAdmin[ModelT]):
    """For the rows that the catalog is built from."""

    curator_permissions = ALL_PERMISSIONS
    formfield_overrides = LINE_FIELDS

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with publishing_on_post(request):
            return super().changeform_view(request, *args, **kwargs)

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with publishing_on_post(request):
            return super().changelist_view(request, *args, **kwargs)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with publishing_on_post(request):
            return super().delete_view(request, *args, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would blame the curator's rights for a tower that has been played."""
        to_delete, counts, lacking, protected = super().get_deleted_objects(objs, request)
        if CampaignTower._meta.verbose_name in lacking and request.user.has_perm("towers.delete_campaigntower"):
            return to_delete, counts, set(), ["Players have results on these towers. Retire them instead."]
        return to_delete, counts, lacking, protected

    def permitted_view(self, view: Callable[..., HttpResponse], *permissions: str) -> Callable[..., HttpResponse]:
        return self.admin_site.admin_view(permission_required(permissions, raise_exception=True)(view))

    def render_page(self, request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
        context |= self.admin_site.each_context(request) | {"title": title, "opts": self.opts}
        return TemplateResponse(request, template, context)


class TowerColumns:
    @admin.display(description="Plan")
    def shape(self, tower: CampaignTower) -> str:
        try:
            return diagram(tower_from_text(tower.plan).plan, "The plan")
        except PlanError:
            return "-"

    @admin.display(description="Par")
    def par(self, tower: CampaignTower) -> str:
        try:
            return str(tower_from_text(tower.plan).par)
        except PlanError:
            return "-"
