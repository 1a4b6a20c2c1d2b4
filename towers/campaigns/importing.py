"""Importing a campaign file, which is how the built-in campaigns arrive too. It is all or nothing."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from importlib.resources import files

from django.core.exceptions import ValidationError
from django.db import models, transaction

from core.models import SiteState, run_once
from core.text import counted, join_with_and, shorten
from towers.campaigns.changes import CampaignRows, Changes, compare
from towers.campaigns.file_format import (
    CampaignError,
    Table,
    campaign_version,
    describe_tower,
    faults_in,
    read_document,
)
from towers.campaigns.publishing import free_number, publishing_changes, taken_tower_slugs
from towers.models import SCHOOL_STATE, Campaign, CampaignTower, Street

_CREDIT_IN_STORY = re.compile(r"(\A|\n\n)Designed by \w{3,20}\.\s*\Z", re.ASCII)


def import_campaign(data: bytes, dry_run: bool = False, agreed: str | None = None) -> tuple[Campaign, Changes]:
    """With `agreed`, the digest of the changes that a dry run found, it stores those changes or none at all."""
    document = read_document(data)
    with publishing_changes(), transaction.atomic():
        campaign, changes = import_document(document)
        if dry_run or agreed not in (None, changes.digest):
            transaction.set_rollback(True)
    return campaign, changes


@publishing_changes()
def import_document(document: Table) -> tuple[Campaign, Changes]:
    """Towers that the document leaves out stay, after its own, and so do their streets."""
    streets, towers = document.pop("streets", []), document.pop("towers", [])
    campaign = Campaign.objects.filter(slug=document.get("slug")).first() or Campaign()
    before = CampaignRows.of(campaign) if campaign.pk else None
    version = campaign_version(campaign)
    document.setdefault("story", "")
    if campaign.from_pack and document["story"] != campaign.story:  # an earlier release's export has it there
        document["story"] = _CREDIT_IN_STORY.sub("", document["story"])
    if "published" in document:
        document.setdefault("opens", None)
    if faults := _save(campaign, document, "the campaign"):
        raise CampaignError(*faults)
    if faults := [*_import_streets(campaign, streets, towers), *_import_towers(campaign, towers)]:
        raise CampaignError(*faults)
    unlisted = campaign.streets.exclude(name__in=[street["name"] for street in streets])
    unlisted.filter(campaigntower=None).delete()
    kept = [f"The street “{street}” stays, because towers are in it." for street in unlisted]
    if others := [f"“{tower}”" for tower in campaign.towers.all()[len(towers) :]]:
        kept.append(f"{counted(len(others), 'tower stays', 'towers stay')}, at the end: {join_with_and(others)}.")
    return campaign, compare(before, CampaignRows.of(campaign), kept, version)


def _import_streets(campaign: Campaign, tables: list[Table], towers: list[Table]) -> Iterator[str]:
    known = _renamed_streets(campaign, tables, towers) | {street.name: street for street in campaign.streets.all()}
    seen = set()
    for number, table in enumerate(tables, 1):
        name = table.get("name", "")
        if name in seen:
            yield f"street {number}: an earlier street has the same name"
        seen.add(name)
        yield from _save(known.get(name) or Street(campaign=campaign), {"idea": ""} | table, f"street {number}")


def _renamed_streets(campaign: Campaign, tables: list[Table], towers: list[Table]) -> dict[str, Street]:
    """By their new names: the streets that the file does not list, and whose towers it puts all into one other."""
    listed = {table.get("name") for table in tables}
    street_of = {tower.get("slug"): tower.get("street", "") for tower in towers}
    new_names: dict[Street, set[str]] = defaultdict(set)
    for tower in campaign.towers.select_related("street"):
        if tower.street and tower.street.name not in listed:
            new_names[tower.street].add(street_of.get(tower.slug, ""))
    return {names.pop(): street for street, names in new_names.items() if len(names) == 1 and names <= listed}


def _import_towers(campaign: Campaign, tables: list[Table]) -> Iterator[str]:
    streets = {street.name: street for street in campaign.streets.all()}
    left = {tower.slug: tower for tower in campaign.towers.all()}
    for number, table in enumerate(tables, 1):
        where, street = describe_tower(number, table, "slug"), table.get("street", "")
        if street and street not in streets:
            yield f"{where}: there is no street called “{shorten(street)}”"
        tower = left.pop(table.get("slug", ""), None) or CampaignTower(campaign=campaign)
        values = {"story": "", "retired": False, "plan": "", **table, "street": streets.get(street), "position": number}
        yield from _save(tower, values, where)
    for position, tower in enumerate(left.values(), len(tables) + 1):
        CampaignTower.objects.filter(pk=tower.pk).update(position=position)


def _save(row: models.Model, values: Table, where: str) -> list[str]:
    """Returns the faults that kept it from being saved. Unlike a form it strips no spaces, as old exports need."""
    for key, value in values.items():
        setattr(row, key, value)
    try:
        row.full_clean()
    except ValidationError as error:
        return faults_in(error.message_dict, where)
    row.save()
    return []


@run_once("seeded city")
def load_city() -> None:
    import_document(_built_in("city.toml"))


@run_once("seeded school")
@publishing_changes()
def load_school() -> None:
    """The site may be older than the school. A slug that a curator has used stays theirs, and ours gets a number."""
    document = _built_in("school.toml")
    document["slug"] = _unused(document["slug"], set(Campaign.objects.values_list("slug", flat=True)))
    taken = taken_tower_slugs()
    for tower in document["towers"]:
        tower["slug"] = _unused(tower["slug"], taken)
    school, _ = import_document(document)
    Campaign.objects.filter(pk=school.pk).update(position=0)
    SiteState.objects.update_or_create(name=SCHOOL_STATE, defaults={"value": str(school.pk)})


def _built_in(name: str) -> Table:
    return read_document(files("towers.campaigns").joinpath(name).read_bytes())


def _unused(slug: str, taken: Collection[str]) -> str:
    return f"{slug}-{free_number(slug, taken)}" if slug in taken else slug
