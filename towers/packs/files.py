"""Packs in the format of campaigns: uploads, downloads, the starter packs, and a pack that becomes a campaign."""

import re
from hashlib import blake2b
from pathlib import Path

from django import forms
from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst, slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.generic import FormView

from core.accounts.visitor import AccountRequest
from core.guards.models import RateLimit
from core.guards.origin import client_network
from core.guards.views import RefusalFormMixin
from core.models import run_once
from core.submissions.models import already_created, create_once
from core.text import join_with_and
from core.translation import thousands
from towers.campaigns.catalog import publishing_changes
from towers.campaigns.file_format import (
    CAMPAIGN_KEYS,
    TOWER_KEYS,
    CampaignError,
    Table,
    describe_tower,
    faults_in,
    read_document,
    table_of,
    write_document,
)
from towers.campaigns.importing import import_document
from towers.models import RESERVED_SLUG, Campaign, taken_tower_slugs, tower_from_text, unused_slug
from towers.packs import authoring
from towers.packs.forms import PackForm, PackTowerForm
from towers.packs.models import MAX_TOWERS, Pack, PackTower
from towers.rules.reasoning import grade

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


@run_once("seeded packs")
def load_starter_packs() -> None:
    """They come with the site, so that a new one's list is not empty."""
    for file in sorted(Path(__file__).parent.glob("starters/*.toml")):
        document = read_document(file.read_bytes())
        pack = Pack(title=document["title"], story=document["story"], built_in=True, featured=True)
        authoring.store_pack(pack, [_starter_tower(table) for table in document["towers"]])


def _starter_tower(table: Table) -> PackTower:
    tower = tower_from_text(table["plan"])
    return PackTower(**table, par=tower.par, grade=grade(tower.plan))


def file_slug(pack: Pack) -> str:
    """Returns a slug that is stable and differs between packs, but does not give the pack's address away."""
    return f"{_stem(pack)}-{blake2b(pack.id.encode(), digest_size=3).hexdigest()}"


def export_pack(pack: Pack) -> str:
    slug = file_slug(pack)
    return write_document({"slug": slug, **table_of(pack, CAMPAIGN_KEYS)}, [], _tower_tables(pack, slug))


@publishing_changes()
def make_campaign(pack: Pack) -> Campaign:
    """Copies the pack to a new draft campaign, which the author's later changes do not affect."""
    # Its towers' slugs will be its own with a number, so those must be free too.
    taken = {slug.rpartition("-")[0] for slug in taken_tower_slugs()}
    taken.update(Campaign.objects.values_list("slug", flat=True))
    slug = unused_slug(_stem(pack), taken)
    document = {"slug": slug, "title": pack.title, "story": pack.story, "towers": _tower_tables(pack, slug)}
    campaign = import_document(document)
    campaign.designer, campaign.from_pack = pack.author, True
    campaign.save()
    return campaign


def _stem(pack: Pack) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", slugify(pack.title)[:28])) or "pack"
    return f"the-{stem}" if RESERVED_SLUG.fullmatch(stem) else stem


def _tower_tables(pack: Pack, slug: str) -> list[Table]:
    return [{"slug": f"{slug}-{tower.number}", **table_of(tower, TOWER_KEYS)} for tower in pack.towers.present()]
