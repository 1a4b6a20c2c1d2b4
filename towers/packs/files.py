"""Packs in the format of campaigns: downloads, the starter packs, and a pack that becomes a campaign."""

import re
from hashlib import blake2b
from pathlib import Path

from django.utils.text import slugify

from core.models import run_once
from towers.campaigns.catalog import publishing_changes
from towers.campaigns.file_format import (
    CAMPAIGN_KEYS,
    TOWER_KEYS,
    Table,
    read_document,
    table_of,
    write_document,
)
from towers.campaigns.importing import import_document
from towers.models import RESERVED_SLUG, Campaign, taken_tower_slugs, tower_from_text, unused_slug
from towers.packs import authoring
from towers.packs.models import Pack, PackTower
from towers.rules.reasoning import grade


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
