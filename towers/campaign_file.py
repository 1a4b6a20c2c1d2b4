"""Exporting and importing a campaign. An import is all or nothing, and repeating it changes nothing."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from core.text import shorten
from towers.campaign_format import (
    CAMPAIGN_KEYS,
    STREET_KEYS,
    TOWER_KEYS,
    CampaignError,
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


def export_campaign(campaign: Campaign) -> str:
    return write_document(
        table_of(campaign, CAMPAIGN_KEYS) | {"published": campaign.published},
        [table_of(street, STREET_KEYS) for street in campaign.streets.all()],
        [table_of(tower, TOWER_KEYS) for tower in campaign.towers.select_related("street")],
    )


def import_campaign(data: bytes) -> tuple[Campaign, bool]:
    """Returns the campaign and whether anything changed. Towers that the file leaves out stay, after its own."""
    return import_document(read_document(data))


@publishing_changes()
def import_document(document: dict[str, Any]) -> tuple[Campaign, bool]:
    streets, towers = pop_tables(document, "streets"), pop_tables(document, "towers")
    faults = list(type_faults(document, CAMPAIGN_KEYS, "the campaign"))
    if faults:
        raise CampaignError(*faults)
    campaign = Campaign.objects.filter(slug=document.get("slug")).first() or Campaign()
    before = export_campaign(campaign) if campaign.pk else ""
    document.setdefault("story", "")
    if "published" in document:
        document.setdefault("opens", None)
    _set_fields(campaign, document)
    if faults := list(_save(campaign, "the campaign")):
        raise CampaignError(*faults)
    if faults := [*_import_streets(campaign, streets), *_import_towers(campaign, towers)]:
        raise CampaignError(*faults)
    return campaign, export_campaign(campaign) != before


def _import_streets(campaign: Campaign, tables: list[dict[str, Any]]) -> Iterator[str]:
    for number, table in enumerate(tables, 1):
        where = f"street {number}"
        if faults := list(type_faults(table, STREET_KEYS, where)):
            yield from faults
        elif table.get("name") in [other.get("name") for other in tables[: number - 1]]:
            yield f"{where}: an earlier street has the same name"
        else:
            street = campaign.streets.filter(name=table.get("name")).first() or Street(campaign=campaign)
            yield from _save(_set_fields(street, {"idea": "", **table}), where)


def _import_towers(campaign: Campaign, tables: list[dict[str, Any]]) -> Iterator[str]:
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
    try:
        row.full_clean()
    except ValidationError as error:
        yield from (f"{where}: {key}: {cause}" for key, causes in error.message_dict.items() for cause in causes)
    else:
        row.save()
