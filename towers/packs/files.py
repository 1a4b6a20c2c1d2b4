"""Exporting a pack as a campaign file, importing such a file as a pack, and copying a pack to a campaign."""

import re
from hashlib import blake2b
from itertools import count

from django.http import HttpRequest
from django.utils.text import slugify

from core.text import counted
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
from towers.models import RESERVED_SLUG, Campaign, taken_tower_slugs
from towers.packs.forms import PackForm, PackTowerForm
from towers.packs.models import MAX_TOWERS, Pack, PackTower


def file_slug(pack: Pack) -> str:
    """Returns a slug that is stable and differs between packs, but does not give the pack's address away."""
    return f"{_stem(pack)}-{blake2b(pack.id.encode(), digest_size=3).hexdigest()}"


def export_pack(pack: Pack) -> str:
    slug = file_slug(pack)
    return write_document({"slug": slug, **table_of(pack, CAMPAIGN_KEYS)}, [], _tower_tables(pack, slug))


def read_pack(request: HttpRequest, data: bytes) -> tuple[Pack, list[PackTower], list[str]]:
    """Returns an unsaved pack, its towers, and words for what was left out. Raises CampaignError, RefusedError."""
    document = read_document(data, towers_by="name")
    streets, tables = document["streets"], document["towers"]
    kept = [(number, table) for number, table in enumerate(tables, 1) if not table.get("retired")]
    if len(kept) > MAX_TOWERS:
        raise CampaignError(f"the file has {len(kept)} towers, and a pack holds {MAX_TOWERS}")
    head, forms = PackForm(document), []
    faults = faults_in(head.errors, "the campaign")
    for number, table in kept:
        forms.append(form := PackTowerForm(request, table | {"board": table.get("plan")}))
        errors = {"plan" if field == "board" else field: causes for field, causes in form.errors.items()}
        faults += faults_in(errors, describe_tower(number, table, "name"))
    if faults:
        raise CampaignError(*faults)
    dropped = ((len(streets), "street name"), (len(tables) - len(kept), "retired tower"))
    return head.instance, [form.design() for form in forms], [counted(*each) for each in dropped if each[0]]


@publishing_changes()
def make_campaign(pack: Pack) -> Campaign:
    """Copies the pack to a new draft campaign, which the author's later changes do not affect."""
    campaigns, towers = set(Campaign.objects.values_list("slug", flat=True)), taken_tower_slugs()
    slugs = (_stem(pack) if number == 1 else f"{_stem(pack)}-{number}" for number in count(1))
    slug = next(each for each in slugs if each not in campaigns and not any(t.startswith(f"{each}-") for t in towers))
    document = {"slug": slug, "title": pack.title, "story": pack.story, "towers": _tower_tables(pack, slug)}
    campaign, _ = import_document(document)
    campaign.designer, campaign.from_pack = pack.author, True
    campaign.save()
    return campaign


def _stem(pack: Pack) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", slugify(pack.title)[:28])) or "pack"
    return f"the-{stem}" if RESERVED_SLUG.fullmatch(stem) else stem


def _tower_tables(pack: Pack, slug: str) -> list[Table]:
    return [{"slug": f"{slug}-{tower.number}", **table_of(tower, TOWER_KEYS)} for tower in pack.towers.present()]
