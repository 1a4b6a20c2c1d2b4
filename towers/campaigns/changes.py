"""What is different about a campaign after an import, in sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from hashlib import sha256
from typing import Any, Self

from core import clock
from core.text import counted, join_with_and, shorten
from towers.models import Campaign, CampaignTower, Street


@dataclass(frozen=True)
class CampaignRows:
    """A campaign as the database held it at one moment."""

    campaign: Campaign
    streets: dict[int, Street]
    towers: dict[str, CampaignTower]  # by slug, in order

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        stored = Campaign.objects.get(pk=campaign.pk)
        towers = {tower.slug: tower for tower in stored.towers.select_related("street")}
        return cls(stored, stored.streets.in_bulk(), towers)


@dataclass(frozen=True)
class Changes:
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


def compare(before: CampaignRows | None, after: CampaignRows, kept: list[str], version: str) -> Changes:
    """`before` is None for a new campaign."""
    old, new = before or CampaignRows(Campaign(), {}, {}), after.campaign
    if before is None:
        head = [f"“{new}” is a new campaign. Its state is “{new.state}”."]
    else:
        fields = _field_changes(old.campaign, new, "title", "story", "published", "opens")
        head = [f"Campaign “{old.campaign}”: {join_with_and(fields)}."] if fields else []
    streets, towers = _street_changes(old.streets, after.streets), _tower_changes(old.towers, after.towers)
    return Changes(
        sections={"Campaign": head, "Streets": list(streets), "Towers": list(towers)},
        kept=kept,
        warning=_warning(old, after),
        goes_offline=old.campaign.is_public() and not new.is_public(),
        size=len(after.towers),
        version=version,
    )


def _warning(before: CampaignRows, after: CampaignRows) -> str:
    old, new = before.campaign, after.campaign
    if old.is_public() and not new.is_public():
        until = f" until {clock.long_date(new.opens)}" if new.published and new.opens else ""
        towers = counted(len(before.towers), "tower")
        return f"“{old}” goes offline{until}. Players can no longer open its {towers}, but they keep their stars."
    if new.is_public() and not old.is_public():
        towers = counted(len(after.towers), "tower")
        return f"“{new}” goes online. Everybody can play its {towers}, and slugs and plans are fixed from then on."
    return ""


def _street_changes(old: dict[int, Street], new: dict[int, Street]) -> Iterator[str]:
    for pk, street in sorted(new.items()):
        if pk not in old:
            yield f"Street “{street}”: added."
        elif changes := _field_changes(old[pk], street, "name", "idea"):
            yield f"Street “{old[pk]}”: {join_with_and(changes)}."
    yield from (f"Street “{street}”: removed." for pk, street in sorted(old.items()) if pk not in new)


def _tower_changes(old: dict[str, CampaignTower], new: dict[str, CampaignTower]) -> Iterator[str]:
    # The towers that keep their order are not listed, though one that passes them changes their numbers.
    blocks = SequenceMatcher(a=list(old), b=list(new), autojunk=False).get_matching_blocks()
    in_order = {slug for start, _, size in blocks for slug in list(old)[start : start + size]}
    places = {slug: place for place, slug in enumerate(old, 1)}
    for place, (slug, tower) in enumerate(new.items(), 1):
        if slug not in old:
            yield f"Tower “{tower}” ({slug}): added at place {place}."
            continue
        changes = list(_tower_field_changes(old[slug], tower))
        if slug not in in_order and places[slug] != place:
            changes.append(f"moved from place {places[slug]} to {place}")
        if changes:
            yield f"Tower “{old[slug]}” ({slug}): {join_with_and(changes)}."


def _tower_field_changes(old: CampaignTower, new: CampaignTower) -> Iterator[str]:
    if old.retired != new.retired:
        yield "retired" if new.retired else "no longer retired"
    if old.plan != new.plan:
        yield "a new plan"
    if old.street_id != new.street_id:
        yield f"street from {_quoted(old.street)} to {_quoted(new.street)}"
    yield from _field_changes(old, new, "name", "look", "story")


def _field_changes(old: object, new: object, *names: str) -> list[str]:
    changes = []
    for name in names:
        before, after = getattr(old, name), getattr(new, name)
        if isinstance(before, str):  # a browser sends other line ends than a file has
            before, after = before.replace("\r\n", "\n"), after.replace("\r\n", "\n")
        if _quoted(before) != _quoted(after):
            changes.append(f"{name} from {_quoted(before)} to {_quoted(after)}")
        elif before != after:  # in its spacing, or further in than is quoted
            changes.append(f"{name} edited")
    return changes


def _quoted(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"“{shorten(' '.join(str(value).split()), 80)}”" if value else "nothing"
