"""Links each copy to its original where that can be told, and reports the copies of packs that are already hidden."""

import re

from django.apps.registry import Apps
from django.db import migrations


def recognise_copies(apps: Apps, schema_editor: object) -> None:
    packs, reports = apps.get_model("packs", "Pack").objects, apps.get_model("albums", "Report").objects
    in_campaigns = set(apps.get_model("towers", "CampaignTower").objects.values_list("name", "plan"))
    by_title: dict[tuple[str, str], str] = {}
    by_tower: dict[tuple[str, str], str] = {}
    hidden_originals: dict[str, str] = {}
    for pack in packs.order_by("made", "pk").prefetch_related("towers").iterator(chunk_size=200):
        towers = [(tower.name, tower.plan) for tower in pack.towers.all()]
        # A plan that nobody named, or that anybody can import, shows nothing by itself.
        named = [each for each in towers if each not in in_campaigns and not re.fullmatch(r"Tower \d+", each[0])]
        titles = (pack.title.removeprefix("Copy of "), pack.title)
        clues = [by_title.get((title, plan)) for title in titles for _, plan in towers]
        if original := next(filter(None, clues + [by_tower.get(each) for each in named]), None):
            packs.filter(pk=pack.pk).update(original=original)
        if pack.hidden:
            hidden_originals[pack.pk] = pack.title
        elif original and original in hidden_originals:
            title = hidden_originals[pack.pk] = hidden_originals[original]
            reports.create(pack=pack, reason=f"It seems to be a copy of “{title}”, which a curator has hidden.")
        for _, plan in towers:
            by_title.setdefault((pack.title, plan), pack.pk)
        for each in named:
            by_tower.setdefault(each, pack.pk)


class Migration(migrations.Migration):
    dependencies = [
        ("packs", "0003_copies_and_removed_towers"),
        ("albums", "0002_reports_of_packs"),
        ("towers", "0001_initial"),
    ]

    operations = [migrations.RunPython(recognise_copies, migrations.RunPython.noop)]
