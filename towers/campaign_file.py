"""Exporting and importing a campaign. An import is all or nothing, and repeating it changes nothing."""

import re
from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models, transaction

from core.text import counted, join_with_and, shorten
from towers.campaign_changes import Changes, Snapshot, compare
from towers.campaign_format import (
    CAMPAIGN_KEYS,
    STREET_KEYS,
    TOWER_KEYS,
    CampaignError,
    Table,
    describe_tower,
    pop_tables,
    read_document,
    table_of,
    type_faults,
    write_document,
)
from towers.models import Campaign, CampaignTower, Street
from towers.publishing import check_plan_fits_slug, publishing_changes
from towers.scene.looks import LOOKS
from towers.stored_plans import clean_plan_text

_CREDIT_IN_STORY = re.compile(r"(\A|\n\n)Designed by \w{3,20}\.\s*\Z", re.ASCII)


def export_campaign(campaign: Campaign) -> str:
    """The credit is a comment, so that no import stores a name that its owner cannot change."""
    return _document(campaign) + (f"\n# {campaign.credit}\n" if campaign.credit else "")


def _document(campaign: Campaign) -> str:
    return write_document(
        table_of(campaign, CAMPAIGN_KEYS) | {"published": campaign.published},
        [table_of(street, STREET_KEYS) for street in campaign.streets.all()],
        [table_of(tower, TOWER_KEYS) for tower in campaign.towers.select_related("street")],
    )


def campaign_version(campaign: Campaign) -> str:
    """It changes whenever the campaign, a street or a tower does."""
    return sha256(_document(campaign).encode()).hexdigest() if campaign.pk else ""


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
    streets, towers = pop_tables(document, "streets"), pop_tables(document, "towers")
    if faults := list(type_faults(document, CAMPAIGN_KEYS, "the campaign")):
        raise CampaignError(*faults)
    campaign = Campaign.objects.filter(slug=document.get("slug")).first() or Campaign()
    before, version = Snapshot.of(campaign) if campaign.pk else None, campaign_version(campaign)
    document.setdefault("story", "")
    if campaign.from_pack and document["story"] != campaign.story:  # an earlier release's export has it there
        document["story"] = _CREDIT_IN_STORY.sub("", document["story"])
    if "published" in document:
        document.setdefault("opens", None)
    if faults := list(_save(_set_fields(campaign, document), "the campaign")):
        raise CampaignError(*faults)
    if faults := [*_import_streets(campaign, streets, towers), *_import_towers(campaign, towers)]:
        raise CampaignError(*faults)
    unlisted = campaign.streets.exclude(name__in=[street["name"] for street in streets])
    unlisted.filter(campaigntower=None).delete()
    kept = [f"The street “{street}” stays, because towers are in it." for street in unlisted]
    if others := [f"“{tower}”" for tower in campaign.towers.all()[len(towers) :]]:
        kept.append(f"{counted(len(others), 'tower stays', 'towers stay')}, at the end: {join_with_and(others)}.")
    return campaign, compare(before, Snapshot.of(campaign), kept, version)


def _import_streets(campaign: Campaign, tables: list[Table], towers: list[Table]) -> Iterator[str]:
    known = _renamed_streets(campaign, tables, towers) | {street.name: street for street in campaign.streets.all()}
    seen = set()
    for number, table in enumerate(tables, 1):
        where = f"street {number}"
        if faults := list(type_faults(table, STREET_KEYS, where)):
            yield from faults
            continue
        name = table.get("name", "")
        if name in seen:
            yield f"{where}: an earlier street has the same name"
        seen.add(name)
        street = known.get(name) or Street(campaign=campaign)
        yield from _save(_set_fields(street, {"idea": "", **table}), where)


def _renamed_streets(campaign: Campaign, tables: list[Table], towers: list[Table]) -> dict[str, Street]:
    """By their new names: the streets that the file does not list, and whose towers it puts all into one other."""
    listed = {str(table.get("name")) for table in tables}
    street_of = {str(tower.get("slug")): str(tower.get("street", "")) for tower in towers}
    new_names: dict[Street, set[str]] = defaultdict(set)
    for tower in campaign.towers.select_related("street"):
        if tower.street and tower.street.name not in listed:
            new_names[tower.street].add(street_of.get(tower.slug, ""))
    return {names.pop(): street for street, names in new_names.items() if len(names) == 1 and names <= listed}


def _import_towers(campaign: Campaign, tables: list[Table]) -> Iterator[str]:
    streets = {street.name: street for street in campaign.streets.all()}
    left = {tower.slug: tower for tower in campaign.towers.all()}
    elsewhere = dict(CampaignTower.objects.exclude(campaign=campaign).values_list("slug", "campaign__slug"))
    for number, table in enumerate(tables, 1):
        where = describe_tower(number, table, "slug")
        faults = list(type_faults(table, TOWER_KEYS, where))
        if not faults and table.get("street") and table["street"] not in streets:
            faults = [f"{where}: there is no street called “{shorten(table['street'])}”"]
        if not faults and "look" in table and table["look"] not in LOOKS:
            faults = [f"{where}: there is no look called “{shorten(table['look'])}”; there are {', '.join(LOOKS)}"]
        if not faults and table.get("slug") in elsewhere:
            faults = [f"{where}: the campaign “{elsewhere[table['slug']]}” has a tower with that slug"]
        if faults:
            yield from faults
            continue
        tower = left.pop(table.get("slug", ""), None) or CampaignTower(campaign=campaign)
        values = {"story": "", "retired": False, "plan": "", **table, "street": streets.get(table.get("street", ""))}
        _set_fields(tower, values | {"position": number})
        try:
            tower.plan = clean_plan_text(tower.plan)
            check_plan_fits_slug(tower.plan, tower.slug)
        except ValidationError as error:
            yield f"{where}: plan: {error.messages[0]}"
            tower.plan = "."  # so that its other faults are found too; the import is undone in any case
        yield from _save(tower, where)
    for position, tower in enumerate(left.values(), len(tables) + 1):
        CampaignTower.objects.filter(pk=tower.pk).update(position=position)


def _set_fields(row: models.Model, values: dict[str, Any]) -> models.Model:
    for key, value in values.items():
        setattr(row, key, value)
    return row


def _save(row: models.Model, where: str) -> Iterator[str]:
    """By the model's rules. The admin's forms are stricter about spaces, but earlier releases stored such names."""
    try:
        row.full_clean()
    except ValidationError as error:
        yield from (f"{where}: {key}: {cause}" for key, causes in error.message_dict.items() for cause in causes)
    else:
        row.save()
