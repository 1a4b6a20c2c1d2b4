"""The pages of one pack."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.decorators import method_decorator
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django.views.generic import FormView

from core.accounts.visitor import AccountRequest, SiteRequest
from core.guards.exceptions import RefusedError
from core.guards.origin import View, allow_own_scripts, client_network
from core.guards.views import RefusalFormMixin
from core.picture import Box, raster
from core.submissions.models import create_once
from towers.campaigns.progress import Skyline, SkylineTower, TowerStatistics, tower_statistics
from towers.models import phone_warnings
from towers.packs import authoring
from towers.packs.files import export_pack, file_slug
from towers.packs.forms import ChangePackForm, ChangeTowerForm, PackTowerForm
from towers.packs.models import MAX_TOWERS, Pack, PackResult, PackTower
from towers.rules.formats import decode, own_name, write_plan
from towers.rules.plan import PlanError
from towers.scene.building import HEIGHT, WIDTH
from towers.scene.looks import look_for
from towers.scene.miniature import STREET_TOWERS, street_scene


def pack_view(signed_in: bool = False, as_author: bool = False) -> Callable[[View], View]:
    """Decides who may see or change a pack, and gives the view the `pack` in place of its id."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: SiteRequest, id: str, **kwargs: Any) -> HttpResponseBase:
            user = request.visitor.user
            if user is None and (signed_in or as_author):
                is_page = request.method in ("GET", "HEAD")
                return redirect_to_login(request.get_full_path() if is_page else reverse("packs:detail", args=[id]))
            pack = Pack.objects.select_related("author__player").filter(pk=id).first()
            if pack is None or (pack.is_deleted and not request.visitor.is_staff):
                raise Http404(_("There is no such pack. The link may be mistyped, or its author has deleted it."))
            pack.check_not_hidden_from(user)
            if as_author and pack.author != user:
                raise Http404(_("That is for the pack’s author. You can make a copy of your own from the pack’s page."))
            response = view(request, pack=pack, **kwargs)
            if not pack.is_listed:
                response["X-Robots-Tag"] = "noindex"
            return response

        return checked

    return decorate


@allow_own_scripts
@require_safe
@pack_view()
def detail(request: SiteRequest, pack: Pack) -> HttpResponse:
    visitor, towers = request.visitor, list(pack.shown_towers())
    results = PackResult.objects.filter(player=visitor.player_id, puzzle__in=[tower.id for tower in towers])
    stars = dict(results.values_list("puzzle", "stars")) if visitor.has_cookie else {}
    buildings = [
        SkylineTower(tower.get_absolute_url(), tower.shown_name, tower.drawn_plan, tower.look, stars.get(tower.id, 0))
        for tower in towers
    ]
    is_author = visitor.user is not None and pack.author == visitor.user
    rows = _figures_of_others(pack, towers) if is_author else []
    context = {"pack": pack, "skyline": Skyline(buildings), "is_author": is_author, "rows": rows, "most": MAX_TOWERS}
    return render(request, "packs/detail.html", context)


def _figures_of_others(pack: Pack, towers: list[PackTower]) -> list[tuple[PackTower, TowerStatistics, int]]:
    """For the author. Each tower comes with how many of its finishers reached par, with a hint or without."""
    assert pack.author
    pars = {tower.id: tower.par for tower in towers}
    results = PackResult.objects.filter(tower__pack=pack).exclude(player=pack.author.player)
    statistics = tower_statistics(results, pars)
    at_par = Counter(dict(results.filter(stars=3).values_list("puzzle").annotate(players=Count("*"))))
    # Only its finishes tell whether a result with help was played from the start.
    for result in results.filter(stars__in=(1, 2), helped=True, puzzle__in=pars).iterator():
        if (best := result.best_finish_from_start) and best.presses == pars[result.puzzle]:
            at_par[result.puzzle] += 1
    return [(tower, statistics[tower.id], at_par[tower.id]) for tower in towers]


@require_safe
@pack_view()
def preview(request: SiteRequest, pack: Pack) -> HttpResponse:
    """The picture beside a shared link, and on the pack's tile."""
    shapes = street_scene([(tower.drawn_plan, tower.look) for tower in pack.shown_towers()[:STREET_TOWERS]])
    response = HttpResponse(raster.png(shapes, Box(0, 0, WIDTH, HEIGHT)), content_type="image/png")
    if not pack.hidden:
        patch_cache_control(response, public=True, max_age=3600)
    return response


@require_safe
@pack_view()
def export(request: SiteRequest, pack: Pack) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, f"{file_slug(pack)}.toml")}
    return HttpResponse(export_pack(pack), content_type="application/toml; charset=utf-8", headers=headers)


@require_POST
@pack_view(signed_in=True)
def copy(request: AccountRequest, pack: Pack) -> HttpResponse:
    if pack.hidden:
        raise Http404(_("A curator has hidden this pack, so it cannot be copied."))
    made = create_once(request, Pack, lambda: authoring.copy_pack(pack, request.user, client_network(request)))
    messages.success(request, _("This copy is yours to change. It has its own link and its own results."))
    return redirect(made)


@method_decorator(pack_view(as_author=True), name="dispatch")
class AuthorFormView(RefusalFormMixin, FormView[Any]):
    """A form about a pack, for its author."""

    request: AccountRequest

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.pack: Pack = kwargs["pack"]
        self.tower = _tower_or_404(self.pack, kwargs["number"]) if "number" in kwargs else None
        self.extra_context = {"pack": self.pack, "tower": self.tower}
        return super().dispatch(request, *args, **kwargs)


class ChangePackView(AuthorFormView):
    template_name = "packs/edit.html"
    form_class = ChangePackForm

    def get_initial(self) -> dict[str, Any]:
        return {"title": self.pack.title, "story": self.pack.story}

    def form_valid(self, form: ChangePackForm) -> HttpResponse:
        authoring.describe_pack(self.pack, {field: form.cleaned_data[field] for field in form.changed_data})
        messages.success(self.request, _("The pack is saved."))
        return redirect(self.pack)


@require_POST
@pack_view(as_author=True)
def offer(request: AccountRequest, pack: Pack) -> HttpResponse:
    offered = request.POST.get("offered") == "1"
    authoring.offer_pack(pack, offered)
    messages.success(
        request, _("The pack is offered. A curator will look at it.") if offered else _("The pack is unlisted.")
    )
    return redirect(pack)


def delete(request: SiteRequest, id: str) -> HttpResponseBase:
    """The answer goes by what is left afterwards, so that a second tap gets the same one."""
    if request.method == "POST" and (user := request.visitor.user):
        authoring.delete_packs(user.packs.filter(pk=id))
        left = Pack.objects.filter(pk=id).first()
        if left is None or left.is_deleted:
            if left:
                messages.success(request, _("The pack is deleted. A class keeps the towers that were set for it."))
            else:
                messages.success(request, _("The pack is deleted, with everybody’s results on it."))
            return redirect("packs:index")
    return _ask_to_delete(request, id)


@pack_view(as_author=True)
def _ask_to_delete(request: HttpRequest, pack: Pack) -> HttpResponse:
    return render(request, "packs/delete.html", {"pack": pack})


class AddTowerView(AuthorFormView):
    template_name = "packs/tower_form.html"

    def get_form(self, form_class: Any = None) -> PackTowerForm:
        return PackTowerForm(self.request, **self.get_form_kwargs())

    def get_initial(self) -> dict[str, Any]:
        """`?board=` brings a plan from the workshop."""
        with suppress(PlanError):
            plan = decode(self.request.GET.get("board", ""))
            return {"board": write_plan(plan), "look": look_for(own_name(plan))}
        return {}

    def form_valid(self, form: PackTowerForm) -> HttpResponse:
        design = form.design()
        tower = create_once(self.request, PackTower, lambda: authoring.add_tower(self.pack, design))
        _describe_tower(self.request, _("Added “%(name)s”: par %(par)s, %(grade)s."), tower)
        if twin := self.pack.towers.present().filter(plan=tower.plan).exclude(pk=tower.pk).first():
            warning = _("It has the same plan as “%(name)s”. Remove one if you did not mean that.")
            messages.warning(self.request, warning % {"name": twin.name})
        return redirect(self.pack)


class ChangeTowerView(AuthorFormView):
    tower: PackTower
    template_name = "packs/tower_form.html"

    def get_form(self, form_class: Any = None) -> ChangeTowerForm:
        form = ChangeTowerForm(self.request, **self.get_form_kwargs())
        if not form.is_bound and (reason := self.tower.why_fixed):
            form.fields["board"].widget.attrs["readonly"] = True
            form.fields["board"].help_text = reason
        return form

    def get_initial(self) -> dict[str, Any]:
        tower = self.tower
        place = self.pack.towers.present().filter(position__lt=tower.position).count() + 1
        return {"board": tower.plan, "name": tower.name, "story": tower.story, "look": tower.look, "place": place}

    def form_valid(self, form: ChangeTowerForm) -> HttpResponse:
        with transaction.atomic():
            tower = authoring.change_tower(self.tower, form.design(), form.changed_fields())
            if "place" in form.changed_data and (place := form.cleaned_data["place"]):
                authoring.move_tower(tower, place)
        _describe_tower(self.request, _("Saved “%(name)s”: par %(par)s, %(grade)s."), tower)
        return redirect(self.pack)


@require_POST
@pack_view(as_author=True)
def move_tower(request: HttpRequest, pack: Pack, number: int) -> HttpResponse:
    """The button names a place and not a direction, so that sending it again moves nothing further."""
    tower, place = _tower_or_404(pack, number), request.POST.get("place", "")
    if not re.fullmatch("[0-9]{1,4}", place):
        raise RefusedError(400, _("Where to?"), _("The field “place” has to be a number, counting from 1."))
    authoring.move_tower(tower, int(place))
    return redirect(reverse("packs:detail", args=[pack.id], fragment=f"tower-{number}"))


@pack_view(as_author=True)
def remove_tower(request: HttpRequest, pack: Pack, number: int) -> HttpResponse:
    """Any tower that the pack has ever had can be removed again, so that a second tap gets the same answer."""
    if request.method != "POST" or not 1 <= number <= pack.last_number:
        return render(request, "packs/remove_tower.html", {"pack": pack, "tower": _tower_or_404(pack, number)})
    if authoring.remove_tower(pack, number):
        messages.success(request, _("The tower is removed. The class that it was set for keeps it."))
    else:
        messages.success(request, _("The tower is removed."))
    return redirect(pack)


def _tower_or_404(pack: Pack, number: int) -> PackTower:
    if tower := pack.towers.present().filter(pk=pack.tower_id(number)).first():
        return tower
    raise Http404(_("That tower is not in the pack any more."))


def _describe_tower(request: HttpRequest, wording: str, tower: PackTower) -> None:
    graded = _("grade %(grade)s") % {"grade": tower.grade} if tower.grade else _("no grade")
    messages.success(request, wording % {"name": tower.name, "par": tower.par, "grade": graded})
    for warning in phone_warnings(tower.drawn_plan):
        messages.warning(request, warning)
