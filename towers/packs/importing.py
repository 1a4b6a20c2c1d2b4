"""The page that makes a pack from an uploaded campaign file."""

from django import forms
from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.generic import FormView

from core.accounts.visitor import AccountRequest
from core.guards.models import RateLimit
from core.guards.origin import client_network
from core.guards.views import RefusalFormMixin
from core.submissions.models import already_created, create_once
from core.text import join_with_and
from core.translation import thousands
from towers.campaigns.file_format import (
    CampaignError,
    describe_tower,
    faults_in,
    read_document,
)
from towers.packs import authoring
from towers.packs.forms import PackForm, PackTowerForm
from towers.packs.models import MAX_TOWERS, Pack, PackTower

IMPORTS = RateLimit(
    "pack-imports", gettext_lazy("There have been too many imported files from your network this hour."), 120
)
_MOST_FAULTS = 10


class PackImportForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("Campaign file"), widget=forms.FileInput({"accept": ".toml,text/plain"}))


class PackImportView(LoginRequiredMixin, RefusalFormMixin, FormView[PackImportForm]):
    request: AccountRequest
    template_name = "packs/import.html"
    form_class = PackImportForm
    extra_context = {"most": MAX_TOWERS}

    def form_valid(self, form: PackImportForm) -> HttpResponse:
        request, network = self.request, client_network(self.request)
        if not already_created(request, Pack):
            authoring.check_room_for_pack(request.user)  # before any solving
        IMPORTS.consume(network)
        try:
            new, towers, left_out = _read_pack(request, form.cleaned_data["file"].read())
        except CampaignError as error:
            form.add_error(None, _("Nothing was imported. Mend the file, and choose it again."))
            for fault in error.faults[:_MOST_FAULTS]:
                form.add_error("file", capfirst(fault))
            if more := len(error.faults[_MOST_FAULTS:]):
                rest = ngettext("And %(count)s more fault", "And %(count)s more faults", more)
                form.add_error("file", rest % {"count": thousands(more)})
            return self.form_invalid(form)
        pack = create_once(request, Pack, lambda: authoring.import_pack(new, towers, request.user, network))
        done = ngettext("Imported %(count)s tower.", "Imported %(count)s towers.", len(towers)) % {"count": len(towers)}
        if left_out:
            # Translators: the list is in the nominative, as in "2 street names and 1 retired tower".
            done += " " + _("A pack has no place for the file’s %(list)s.") % {"list": join_with_and(left_out)}
        messages.success(request, done)
        return redirect(pack)


def _read_pack(request: HttpRequest, data: bytes) -> tuple[Pack, list[PackTower], list[str]]:
    """Returns an unsaved pack, its towers, and words for what was left out. Raises CampaignError, RefusedError."""
    document = read_document(data, towers_by="name")
    streets, tables = document["streets"], document["towers"]
    kept = [(number, table) for number, table in enumerate(tables, 1) if not table.get("retired")]
    if len(kept) > MAX_TOWERS:
        fault = ngettext(
            "the file has %(count)s tower, and a pack holds %(most)s",
            "the file has %(count)s towers, and a pack holds %(most)s",
            len(kept),
        )
        raise CampaignError(fault % {"count": len(kept), "most": MAX_TOWERS})
    head, tower_forms = PackForm(document), []
    faults = faults_in(head.errors, _("the campaign"))
    for number, table in kept:
        tower_forms.append(form := PackTowerForm(request, table | {"board": table.get("plan")}))
        errors = {"plan" if field == "board" else field: causes for field, causes in form.errors.items()}
        faults += faults_in(errors, describe_tower(number, table, "name"))
    if faults:
        raise CampaignError(*faults)
    retired = len(tables) - len(kept)
    dropped = (
        (len(streets), ngettext("%(count)s street name", "%(count)s street names", len(streets))),
        (retired, ngettext("%(count)s retired tower", "%(count)s retired towers", retired)),
    )
    left_out = [words % {"count": thousands(count)} for count, words in dropped if count]
    return head.instance, [form.design() for form in tower_forms], left_out
