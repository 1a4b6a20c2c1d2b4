"""The campaigns that come with the site."""

import tomllib
from collections.abc import Collection
from importlib.resources import files
from typing import Any

from core.models import SiteState, run_once
from towers.campaign_file import import_document
from towers.campaign_format import check_format
from towers.models import SCHOOL_STATE, Campaign
from towers.publishing import free_number, publishing_changes, taken_tower_slugs


@run_once("seeded city")
def load_city() -> None:
    import_document(_read("city.toml"))


@run_once("seeded school")
@publishing_changes()
def load_school() -> None:
    """The site may be older than the school. A slug that a curator has used stays theirs, and ours gets a number."""
    document = _read("school.toml")
    document["slug"] = _unused(document["slug"], set(Campaign.objects.values_list("slug", flat=True)))
    taken = taken_tower_slugs()
    for tower in document["towers"]:
        tower["slug"] = _unused(tower["slug"], taken)
    school, _ = import_document(document)
    Campaign.objects.filter(pk=school.pk).update(position=0)
    SiteState.objects.update_or_create(name=SCHOOL_STATE, defaults={"value": str(school.pk)})


def _read(name: str) -> dict[str, Any]:
    return check_format(tomllib.loads(files("towers").joinpath(name).read_text("utf-8")))


def _unused(slug: str, taken: Collection[str]) -> str:
    return f"{slug}-{free_number(slug, taken)}" if slug in taken else slug
