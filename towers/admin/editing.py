"""What the pages that change towers have in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from core.admin import ALL_PERMISSIONS, ModelT
from core.models import SiteState
from towers import catalog, sealing
from towers.admin.study import Study
from towers.models import CampaignTower
from towers.puzzle.code import decode
from towers.puzzle.plan import BoardError
from towers.puzzle.text import write_board

PLAN_HELP = (
    "A line for each floor: . dark, o lit, x and * the same with a jammed switch, # wall. Above them, if you like, "
    "“wiring: ring” (plus, diagonal, ring, knight, wrap or rook) and “goal: dark”."
)


class CatalogAdmin(admin.ModelAdmin[ModelT]):
    curator_permissions = ALL_PERMISSIONS

    def get_urls(self) -> list[URLPattern]:
        urls = [*self.extra_urls(), *super().get_urls()]
        for url in urls:
            url.callback = _sealing(url.callback)
        return urls

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would blame the curator's rights for a tower that has been played."""
        doomed, counts, lacking, protected = super().get_deleted_objects(objs, request)
        if CampaignTower._meta.verbose_name in lacking and request.user.has_perm("towers.delete_campaigntower"):
            return doomed, counts, set(), ["Players have results on these towers. Retire them instead."]
        return doomed, counts, lacking, protected

    def extra_urls(self) -> list[URLPattern]:
        return []

    def route(self, address: str, view: Callable[..., HttpResponse], *needs: str) -> URLPattern:
        def permitted(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            if not request.user.has_perms([f"towers.{need}" for need in needs]):
                raise PermissionDenied
            return view(request, **kwargs)

        return path(address, self.admin_site.admin_view(permitted))

    def page(self, request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
        context |= self.admin_site.each_context(request) | {"title": title, "opts": self.opts}
        return TemplateResponse(request, f"admin/towers/{template}.html", context)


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
        return sealing.checked_plan(self.cleaned_data["plan"], self.cleaned_data.get("slug", ""))

    def study(self) -> Study | None:
        def shown(name: str) -> str:
            return str((self[name].value() if name in self.fields else getattr(self.instance, name, "")) or "")

        try:
            return Study(
                sealing.tower_of(sealing.checked_plan(shown("plan"))), shown("look"), getattr(self.instance, "slug", "")
            )
        except ValidationError:
            return None


class PlanAdmin(CatalogAdmin[ModelT]):
    change_form_template = "admin/towers/plan_form.html"

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["study"] = context["adminform"].form.study()
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: ModelT, form: PlanForm[ModelT], change: bool) -> None:
        study = form.study()
        for warning in study.warnings() if study else ():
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
            return initial | ({"plan": write_board(decode(request.GET["board"]))} if "board" in request.GET else {})
        except BoardError as error:
            self.message_user(request, f"That board cannot be opened: {error}.", messages.ERROR)
            return initial


def _sealing(view: Callable[..., Any]) -> Callable[..., Any]:
    """One curator's change at a time, with whatever is public sealed on both sides of it."""

    @wraps(view)
    def sealed(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.method != "POST" or not request.user.is_staff:
            return view(request, *args, **kwargs)
        with transaction.atomic():
            SiteState.lock("campaigns")
            sealing.seal_public()
            response = view(request, *args, **kwargs)
            sealing.seal_public()
        catalog.forget()
        return response

    return sealed
