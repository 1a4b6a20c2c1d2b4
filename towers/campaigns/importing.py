"""Importing a campaign file, which is how the built-in campaigns arrive too. It is all or nothing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from hashlib import sha256
from importlib.resources import files
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models, transaction

from core import clock
from core.models import SiteState, run_once
from core.text import counted, join_with_and, shorten
from towers.campaigns.catalog import publishing_changes
from towers.campaigns.file_format import (
    CampaignError,
    Table,
    campaign_version,
    describe_tower,
    faults_in,
    read_document,
)
from towers.models import SCHOOL_STATE, Campaign, CampaignTower, Street, taken_tower_slugs, unused_slug

_CREDIT_IN_STORY = re.compile(r"(\A|\n\n)Designed by \w{3,20}\.\s*\Z", re.ASCII)


@dataclass(frozen=True)
class Changes:
    """What is different about a campaign after an import, in sentences."""

    sections: dict[str, list[str]]  # the sentences under each heading
    kept: list[str]  # what the file leaves out, which stays
    warning: str  # that players lose the campaign, or get it
    goes_offline: bool
    size: int  # the towers that it has afterwards
    version: str  # of what the campaign was before, so that the digest depends on it

    @property
    def lines(self) -> list[str]:
        return [line for lines in self.sections.values() for line in lines]

    @property
    def digest(self) -> str:
        return sha256(repr(self).encode()).hexdigest()


def import_campaign(data: bytes, dry_run: bool = False, agreed: str | None = None) -> tuple[Campaign, Changes]:
    """With `agreed`, the digest of the changes that a dry run found, it stores those changes or none at all."""
    document = read_document(data)
    # Each reading takes the streets and towers along, so that `old` stays as it was.
    stored = Campaign.objects.filter(slug=document.get("slug")).prefetch_related("streets", "towers__street")
    with publishing_changes(), transaction.atomic():
        old = stored.first()
        version = campaign_version(old) if old else ""
        campaign = import_document(document)
        changes = _compare(old, stored.get(), document, version)
        if dry_run or agreed not in (None, changes.digest):
            transaction.set_rollback(True)
    return campaign, changes


@publishing_changes()
def import_document(document: Table) -> Campaign:
    """Towers that the document leaves out stay, after its own, and so do their streets."""
    head: Table = {"story": "", **document}
    streets, towers = head.pop("streets", []), head.pop("towers", [])
    campaign = Campaign.objects.filter(slug=head.get("slug")).first() or Campaign()
    if campaign.from_pack and head["story"] != campaign.story:  # an earlier release's export has it there
        head["story"] = _CREDIT_IN_STORY.sub("", head["story"])
    if "published" in head:
        head.setdefault("opens", None)
    if faults := _save(campaign, head, "the campaign"):
        raise CampaignError(*faults)
    if faults := [*_import_streets(campaign, streets, towers), *_import_towers(campaign, towers)]:
        raise CampaignError(*faults)
    campaign.streets.exclude(name__in=[street["name"] for street in streets]).filter(campaigntower=None).delete()
    return campaign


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


def _compare(old: Campaign | None, new: Campaign, document: Table, version: str) -> Changes:
    if old is None:
        head = [f"“{new}” is a new campaign. Its state is “{new.state}”."]
    else:
        fields = _differences(old, new, "title", "story", "published", "opens")
        head = [f"Campaign “{old}”: {join_with_and(fields)}."] if fields else []
    streets = _street_changes(old.streets.all() if old else [], new.streets.all())
    towers = _tower_changes(old.towers.all() if old else [], new.towers.all())
    return Changes(
        sections={"Campaign": head, "Streets": list(streets), "Towers": list(towers)},
        kept=list(_left_out(new, document)),
        warning=_warning(old, new),
        goes_offline=bool(old and old.is_public() and not new.is_public()),
        size=new.towers.count(),
        version=version,
    )


def _left_out(campaign: Campaign, document: Table) -> Iterator[str]:
    for street in campaign.streets.exclude(name__in=[street["name"] for street in document["streets"]]):
        yield f"The street “{street}” stays, because towers are in it."
    if others := [f"“{tower}”" for tower in campaign.towers.all()[len(document["towers"]) :]]:
        yield f"{counted(len(others), 'tower stays', 'towers stay')}, at the end: {join_with_and(others)}."


def _warning(old: Campaign | None, new: Campaign) -> str:
    if old and old.is_public() and not new.is_public():
        until = f" until {clock.long_date(new.opens)}" if new.published and new.opens else ""
        towers = counted(old.towers.count(), "tower")
        return f"“{old}” goes offline{until}. Players can no longer open its {towers}, but they keep their stars."
    if new.is_public() and not (old and old.is_public()):
        towers = counted(new.towers.count(), "tower")
        return f"“{new}” goes online. Everybody can play its {towers}, and slugs and plans are fixed from then on."
    return ""


def _street_changes(before: Iterable[Street], after: Iterable[Street]) -> Iterator[str]:
    old = {street.pk: street for street in before}
    for street in after:
        if (earlier := old.pop(street.pk, None)) is None:
            yield f"Street “{street}”: added."
        elif changes := _differences(earlier, street, "name", "idea"):
            yield f"Street “{earlier}”: {join_with_and(changes)}."
    yield from (f"Street “{street}”: removed." for street in old.values())


def _tower_changes(before: Iterable[CampaignTower], after: Iterable[CampaignTower]) -> Iterator[str]:
    old, new = {tower.slug: tower for tower in before}, {tower.slug: tower for tower in after}
    moves = _moves(list(old), list(new))
    for place, (slug, tower) in enumerate(new.items(), 1):
        if slug not in old:
            yield f"Tower “{tower}” ({slug}): added at place {place}."
            continue
        changes = _differences(old[slug], tower, "retired", "plan", "street", "name", "look", "story")
        if moves.get(slug, place) != place:
            changes.append(f"moved from place {moves[slug]} to {place}")
        if changes:
            yield f"Tower “{old[slug]}” ({slug}): {join_with_and(changes)}."


def _moves(old: list[str], new: list[str]) -> dict[str, int]:
    """The old places of those that were moved, without those whose numbers change only because others pass them."""
    places = {slug: place for place, slug in enumerate(old, 1)}
    for start, _, size in SequenceMatcher(a=old, b=new, autojunk=False).get_matching_blocks():
        for slug in old[start : start + size]:
            del places[slug]
    return places


def _differences(old: models.Model, new: models.Model, *fields: str) -> list[str]:
    changes = []
    for field in fields:
        before, after = getattr(old, field), getattr(new, field)
        if isinstance(before, str):  # a browser sends other line ends than a file has
            before, after = before.replace("\r\n", "\n"), after.replace("\r\n", "\n")
        if before == after:
            continue
        if field == "retired":
            changes.append("retired" if after else "no longer retired")
        elif field == "plan":
            changes.append("a new plan")
        elif _quoted(before) == _quoted(after):  # it differs in its spacing, or further in than is quoted
            changes.append(f"{field} edited")
        else:
            changes.append(f"{field} from {_quoted(before)} to {_quoted(after)}")
    return changes


def _quoted(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"“{shorten(' '.join(str(value).split()), 80)}”" if value else "nothing"


@run_once("seeded city")
def load_city() -> None:
    import_document(_built_in("city.toml"))


@run_once("seeded school")
@publishing_changes()
def load_school() -> None:
    """The site may be older than the school. A slug that a curator has used stays theirs, and ours gets a number."""
    document = _built_in("school.toml")
    document["slug"] = unused_slug(document["slug"], set(Campaign.objects.values_list("slug", flat=True)))
    taken = taken_tower_slugs()
    for tower in document["towers"]:
        tower["slug"] = unused_slug(tower["slug"], taken)
    school = import_document(document)
    Campaign.objects.filter(pk=school.pk).update(position=0)
    SiteState.objects.update_or_create(name=SCHOOL_STATE, defaults={"value": str(school.pk)})


def _built_in(name: str) -> Table:
    return read_document(files("towers.campaigns").joinpath(name).read_bytes())
