"""Making, copying, importing, offering and deleting packs."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import capfirst
from django.views.decorators.http import require_POST
from django.views.generic import FormView

from core.accounts.visitor import AccountRequest
from core.guards.ratelimits import RateLimit, client_network
from core.guards.views import RefusalFormMixin
from core.text import counted, join_with_and
from towers.campaign_format import CampaignError
from towers.packs import authoring
from towers.packs.files import read_pack
from towers.packs.forms import ChangePackForm, ImportForm, PackForm
from towers.packs.models import MAX_PACKS, MAX_TOWERS, Pack
from towers.packs.progress import played_lately
from towers.packs.views.access import AuthorFormView, pack_view

IMPORTS = RateLimit("pack-imports", "imported files from your network this hour", 120)
_MOST_FAULTS = 10


class IndexView(RefusalFormMixin, FormView[PackForm]):
    """The public list, the visitor's own packs, and the form that makes one."""

    request: AccountRequest
    template_name = "packs/index.html"
    form_class = PackForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        return super().post(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        visitor = self.request.visitor
        return super().get_context_data(
            page=Paginator(Pack.objects.featured().for_tiles(), 24).get_page(self.request.GET.get("page")),
            own=Pack.objects.filter(author=visitor.user).for_tiles() if visitor.user else [],
            played=played_lately(visitor),
            most_packs=MAX_PACKS,
            most_towers=MAX_TOWERS,
            **kwargs,
        )

    def form_valid(self, form: PackForm) -> HttpResponse:
        """`?board=` brings a first tower from the workshop."""
        pack = authoring.create_pack(self.request.user, client_network(self.request), **form.cleaned_data)
        if board := self.request.GET.get("board"):
            return redirect(reverse("packs:add_tower", args=[pack.id], query={"board": board}))
        return redirect(pack)


class ImportView(LoginRequiredMixin, RefusalFormMixin, FormView[ImportForm]):
    request: AccountRequest
    template_name = "packs/import.html"
    form_class = ImportForm
    extra_context = {"most": MAX_TOWERS}

    def form_valid(self, form: ImportForm) -> HttpResponse:
        request = self.request
        authoring.check_room_for_pack(request.user)  # before any solving
        IMPORTS.consume(client_network(request))
        try:
            head, towers, left_out = read_pack(request, form.cleaned_data["file"].read())
        except CampaignError as error:
            form.add_error(None, "Nothing was imported. Mend the file, and choose it again.")
            for fault in error.faults[:_MOST_FAULTS]:
                form.add_error("file", capfirst(fault))
            if more := len(error.faults[_MOST_FAULTS:]):
                form.add_error("file", f"And {counted(more, 'more fault')}")
            return self.form_invalid(form)
        pack = authoring.import_pack(head, towers, request.user, client_network(request))
        note = f" A pack has no place for the file’s {join_with_and(left_out)}." if left_out else ""
        messages.success(request, f"Imported {counted(len(towers), 'tower')}.{note}")
        return redirect(pack)


class EditView(AuthorFormView):
    template_name = "packs/edit.html"
    form_class = ChangePackForm

    def get_initial(self) -> dict[str, Any]:
        return {"title": self.pack.title, "story": self.pack.story}

    def form_valid(self, form: ChangePackForm) -> HttpResponse:
        authoring.describe_pack(self.pack, {field: form.cleaned_data[field] for field in form.changed_data})
        messages.success(self.request, "The pack is saved.")
        return redirect(self.pack)


@require_POST
@pack_view(signed_in=True)
def copy(request: AccountRequest, pack: Pack) -> HttpResponse:
    if pack.hidden:
        raise Http404("A curator has hidden this pack, so it cannot be copied.")
    made = authoring.copy_pack(pack, request.user, client_network(request))
    messages.success(request, "This copy is yours to change. It has its own link and its own results.")
    return redirect(made)


@require_POST
@pack_view(as_author=True)
def offer(request: AccountRequest, pack: Pack) -> HttpResponse:
    offered = request.POST.get("offered") == "1"
    authoring.offer_pack(pack, offered)
    messages.success(request, "The pack is offered. A curator will look at it." if offered else "The pack is unlisted.")
    return redirect(pack)


@pack_view(as_author=True)
def delete(request: AccountRequest, pack: Pack) -> HttpResponse:
    if request.method != "POST":
        return render(request, "packs/delete.html", {"pack": pack})
    if authoring.delete_packs(Pack.objects.filter(pk=pack.pk)):
        messages.success(request, f"“{pack}” is deleted. A class keeps the towers that were set for it.")
    else:
        messages.success(request, f"“{pack}” is deleted, with everybody’s results on it.")
    return redirect("packs:index")
