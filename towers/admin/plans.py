"""The form for a plan with its preview beside it, for a campaign's tower and for a daily."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Self

from django import forms
from django.contrib import messages
from django.core import signing
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.safestring import SafeString

from core.admin import ModelT
from core.play.board import still
from towers.admin.base import PublishingAdmin
from towers.campaigns.catalog import catalog
from towers.deal import TowerDeal, solution_dots
from towers.models import CampaignTower, clean_plan, free_number, phone_warnings, taken_tower_slugs
from towers.rules.formats import decode, own_name, write_plan
from towers.rules.plan import PlanError, canonical_form
from towers.rules.tower import Tower
from towers.scene.looks import LOOKS

PLAN_HELP = (
    "A line for each floor: . dark, o lit, x and * the same with a jammed switch, # wall. Above them, if you like, "
    "“wiring: ring” (plus, diagonal, ring, knight, wrap or rook) and “goal: dark”."
)
_SALT = "plan preview"
_LONGEST_ADDRESS = 3000  # gunicorn refuses a request line of more than 4,094


class TowerPreview(TowerDeal):
    """What a curator sees beside a plan. Its path is that of the plan as a workshop tower."""

    @classmethod
    def of(cls, tower: Tower, look: str, slug: str, title: str = "") -> Self:
        path = reverse("towers:puzzle", args=[own_name(tower.plan)])
        return cls(puzzle=tower, look=look if look in LOOKS else next(iter(LOOKS)), name=slug, title=title, path=path)

    @property
    def picture(self) -> SafeString:
        """With a par solution marked."""
        stage = self.stage
        return still(stage, self.puzzle.plan.lit, solution_dots(stage, self.puzzle.shortest.nearest()))

    @property
    def text(self) -> str:
        return write_plan(self.puzzle.plan)

    def warnings(self) -> Iterator[str]:
        plan, form = self.puzzle.plan, canonical_form(self.puzzle.plan)
        yield from phone_warnings(plan)
        for deal in catalog().deals.values():
            other = deal.puzzle.plan
            if deal.name != self.name and other.windows == plan.windows and canonical_form(other) == form:
                yield f"It is the same puzzle as “{deal.title}” ({deal.name}), or a rotation or mirror of it."


class PlanForm(forms.ModelForm[ModelT]):
    typed: dict[str, str] | None = None  # the edits that a preview's address holds, in place of a POST

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "plan" in self.fields:
            # With no limit on what is typed: as in a file, the plan is stored without its spacing.
            widget = forms.Textarea({"rows": 9, "class": "plan", "spellcheck": "false", "autocapitalize": "off"})
            self.fields["plan"] = forms.CharField(widget=widget, help_text=PLAN_HELP)
        if self.typed and not self.is_bound:
            # They are laid over the row as it is now, which may have been saved since the address was made.
            fields = self if self.instance.pk else ()
            stored = {key: field.value() for field in fields for key in (field.html_name, field.html_initial_name)}
            self.data, self.is_bound = stored | self.typed, True
        if "_preview" in self.data:
            for name in self.fields.keys() & {"name", "slug", "campaign", "day"}:
                self.fields[name].required = False

    def is_valid(self) -> bool:
        """A preview is never saved."""
        return super().is_valid() and "_preview" not in self.data

    def preview(self) -> TowerPreview | None:
        def shown(name: str) -> str:
            return str((self[name].value() if name in self.fields else getattr(self.instance, name, "")) or "")

        try:
            return TowerPreview.of(clean_plan(shown("plan")), shown("look"), getattr(self.instance, "slug", ""))
        except ValidationError:
            return None


class PlanAdmin(PublishingAdmin[ModelT]):
    change_form_template = "admin/towers/plan_form.html"

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, *args, **kwargs)  # a new class for each request
        with suppress(signing.BadSignature):
            form.typed = signing.loads(request.GET.get("typed", ""), salt=_SALT)
        return form

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """A preview gets an address that holds what was typed, because Back cannot return to the answer to a POST."""
        form, query = context["adminform"].form, request.GET.copy()
        if "_preview" in request.POST and "_popup" not in request.POST and not form.non_field_errors():
            edited = form.changed_data if form.instance.pk else form.fields
            typed = {name: request.POST.get(name, "") for name in (*edited, "_preview")}
            query["typed"] = signing.dumps(typed, salt=_SALT, compress=True)
            if len(address := f"?{query.urlencode()}") < _LONGEST_ADDRESS:
                return redirect(f"{request.path}{address}#preview")
        context["preview"] = form.preview()
        query.pop("typed", None)  # or "Save and continue editing" would come back to the preview
        kwargs["form_url"] = f"{request.path}?{query.urlencode()}"
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: ModelT, form: PlanForm[ModelT], change: bool) -> None:
        preview = form.preview()
        for warning in preview.warnings() if preview else ():
            self.message_user(request, warning, messages.WARNING)
        obj.save()

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """`?board=` brings a plan from the workshop, and `?copy=` one from another tower."""
        initial: dict[str, Any] = dict(super().get_changeform_initial_data(request))
        if source := CampaignTower.objects.filter(slug=request.GET.get("copy", "")).first():
            initial |= forms.model_to_dict(source, ["name", "story", "look", "plan", "campaign", "street"])
            initial["slug"] = _slug_for_copy(source.slug)
        try:
            return initial | ({"plan": write_plan(decode(request.GET["board"]))} if "board" in request.GET else {})
        except PlanError as error:
            self.message_user(request, f"That board cannot be opened: {error}.", messages.ERROR)
            return initial


def _slug_for_copy(slug: str) -> str:
    """That of mill is mill-2, and that of mill-2 is mill-3."""
    stem = re.sub(r"-\d+$", "", slug)[:45].rstrip("-")  # leaving room for the number
    return f"{stem}-{free_number(stem, taken_tower_slugs())}"
