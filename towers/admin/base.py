"""What the pages that change towers have in common."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from core.admin import ALL_PERMISSIONS, ModelT
from towers.admin.preview import TowerPreview
from towers.models import CampaignTower
from towers.publishing import check_plan_fits_slug, publishing_changes
from towers.puzzle.own_code import decode
from towers.puzzle.plan import PlanError
from towers.puzzle.plan_text import write_plan
from towers.stored_plans import clean_plan_text, tower_from_text

PLAN_HELP = (
    "A line for each floor: . dark, o lit, x and * the same with a jammed switch, # wall. Above them, if you like, "
    "“wiring: ring” (plus, diagonal, ring, knight, wrap or rook) and “goal: dark”."
)


def publishing_on_post(request: HttpRequest) -> AbstractContextManager[None]:
    return publishing_changes() if request.method == "POST" else nullcontext()


class CatalogAdmin(admin.ModelAdmin[ModelT]):
    curator_permissions = ALL_PERMISSIONS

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


class PlanForm(forms.ModelForm[ModelT]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "_preview" in self.data:
            for name in self.fields.keys() & {"name", "slug"}:
                self.fields[name].required = False
        if "plan" in self.fields:
            self.fields["plan"].widget = forms.Textarea({"rows": 11, "class": "plan", "spellcheck": "false"})
            self.fields["plan"].help_text = PLAN_HELP

    def is_valid(self) -> bool:
        """A preview is a form that is never good enough to save."""
        return super().is_valid() and "_preview" not in self.data

    def clean_plan(self) -> str:
        plan = clean_plan_text(self.cleaned_data["plan"])
        check_plan_fits_slug(plan, self.cleaned_data.get("slug", ""))
        return plan

    def preview(self) -> TowerPreview | None:
        def shown(name: str) -> str:
            return str((self[name].value() if name in self.fields else getattr(self.instance, name, "")) or "")

        try:
            return TowerPreview(
                tower_from_text(clean_plan_text(shown("plan"))), shown("look"), getattr(self.instance, "slug", "")
            )
        except ValidationError:
            return None


class PlanAdmin(CatalogAdmin[ModelT]):
    change_form_template = "admin/towers/plan_form.html"

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["preview"] = context["adminform"].form.preview()
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: ModelT, form: PlanForm[ModelT], change: bool) -> None:
        preview = form.preview()
        for warning in preview.warnings() if preview else ():
            self.message_user(request, warning, messages.WARNING)
        obj.save()

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """`?board=` brings a plan from the workshop, and `?copy=` one from another tower."""
        initial: dict[str, Any] = dict(super().get_changeform_initial_data(request))
        if source := CampaignTower.objects.filter(slug=request.GET.get("copy", "")).values().first():
            initial |= {
                key.removesuffix("_id"): source[key]
                for key in ("name", "story", "look", "plan", "campaign_id", "street_id")
            }
        try:
            return initial | ({"plan": write_plan(decode(request.GET["board"]))} if "board" in request.GET else {})
        except PlanError as error:
            self.message_user(request, f"That board cannot be opened: {error}.", messages.ERROR)
            return initial
