"""Adding, changing, moving and removing the towers of a pack."""

import re
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from core.guards.exceptions import RefusedError
from towers.packs import authoring
from towers.packs.forms import ChangeTowerForm, TowerForm
from towers.packs.models import Pack, PackTower
from towers.packs.views.access import AuthorFormView, pack_view
from towers.rules.formats import decode, own_name, write_plan
from towers.rules.plan import PlanError
from towers.scene.looks import look_for
from towers.stored_plans import phone_warnings


class TowerFormView(AuthorFormView):
    template_name = "packs/tower_form.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}


class AddTowerView(TowerFormView):
    form_class = TowerForm

    def get_initial(self) -> dict[str, Any]:
        """`?board=` brings a plan from the workshop."""
        with suppress(PlanError):
            plan = decode(self.request.GET.get("board", ""))
            return {"board": write_plan(plan), "look": look_for(own_name(plan))}
        return {}

    def form_valid(self, form: TowerForm) -> HttpResponse:
        tower = authoring.add_tower(self.pack, form.design())
        _add_messages(self.request, "Added", tower)
        if twin := self.pack.towers.present().filter(plan=tower.plan).exclude(pk=tower.pk).first():
            messages.warning(self.request, f"It has the same plan as “{twin}”. Remove one if you did not mean that.")
        return redirect(self.pack)


class ChangeTowerView(TowerFormView):
    form_class = ChangeTowerForm

    def get_initial(self) -> dict[str, Any]:
        tower = self.kwargs["tower"]
        place = self.pack.towers.present().filter(position__lt=tower.position).count() + 1
        return {"board": tower.plan, "name": tower.name, "story": tower.story, "look": tower.look, "place": place}

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        if not form.is_bound and (reason := self.kwargs["tower"].why_fixed):
            form.fields["board"].widget.attrs["readonly"] = True
            form.fields["board"].help_text = reason
        return form

    def form_valid(self, form: ChangeTowerForm) -> HttpResponse:
        with transaction.atomic():
            tower = authoring.change_tower(self.kwargs["tower"], form.design(), form.changed_fields())
            if "place" in form.changed_data and (place := form.cleaned_data["place"]):
                authoring.move_tower(tower, place)
        _add_messages(self.request, "Saved", tower)
        return redirect(self.pack)


@require_POST
@pack_view(as_author=True)
def move(request: HttpRequest, pack: Pack, tower: PackTower) -> HttpResponse:
    """The button names a place and not a direction, so that sending it again moves nothing further."""
    place = request.POST.get("place", "")
    if not re.fullmatch("[0-9]{1,4}", place):
        raise RefusedError(400, "Where to?", "The field “place” has to be a number, counting from 1.")
    authoring.move_tower(tower, int(place))
    return redirect(reverse("packs:detail", args=[pack.id], fragment=f"tower-{tower.number}"))


@pack_view(as_author=True)
def remove(request: HttpRequest, pack: Pack, tower: PackTower) -> HttpResponse:
    if request.method != "POST":
        return render(request, "packs/remove_tower.html", {"pack": pack, "tower": tower})
    kept = " The class that it was set for keeps it." if authoring.remove_tower(tower) else ""
    messages.success(request, f"“{tower}” is removed.{kept}")
    return redirect(pack)


def _add_messages(request: HttpRequest, done: str, tower: PackTower) -> None:
    graded = f"grade {tower.grade}" if tower.grade else "no grade"
    messages.success(request, f"{done} “{tower}”: par {tower.par}, {graded}.")
    for warning in phone_warnings(tower.drawn_plan):
        messages.warning(request, warning)
