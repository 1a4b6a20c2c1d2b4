"""Moves "Designed by NAME." out of the stories of campaigns that were made from packs."""

import re
from typing import Any

from django.db import migrations

CREDIT = re.compile(r"\s*Designed by ([A-Za-z0-9_]{3,20})\.(?!\S)")
COPIED = "Copied to the campaign "


def link_designers(apps: Any, schema_editor: Any) -> None:
    campaigns, packs = apps.get_model("towers", "Campaign").objects, apps.get_model("packs", "Pack").objects
    users, removed_names = apps.get_model("accounts", "User").objects, apps.get_model("accounts", "RemovedName").objects
    history = apps.get_model("admin", "LogEntry").objects.filter(content_type__app_label="packs").order_by("pk")
    copies = {
        entry.change_message.removeprefix(COPIED).removesuffix("."): entry
        for entry in history.filter(change_message__startswith=COPIED)
    }
    for campaign in campaigns.filter(story__contains="Designed by "):
        mentions = list(CREDIT.finditer(campaign.story))
        if not mentions:
            continue
        credit = mentions[-1]
        name = credit[1].lower()
        # The campaign's slug may have changed, but its towers' slugs begin with the first one.
        slugs = [*(slug.rpartition("-")[0] for slug in campaign.towers.values_list("slug", flat=True)), campaign.slug]
        copy = next((copies[slug] for slug in slugs if slug in copies), None)
        removed = removed_names.filter(name=name).first()
        named = users.filter(pk=removed.user_id) if removed else users.filter(username__iexact=name)
        if copy:
            authors = users.filter(packs=copy.object_id)
            designer = authors.first() or named.filter(date_joined__lte=copy.action_time).first()
        else:  # the history goes with its curator's account
            designer = named.first()
            alike = packs.filter(author=designer, towers__plan__in=campaign.towers.values("plan"))
            if not removed and not alike.exists():
                continue  # as far as can be told, these are a curator's own words
        story = (campaign.story[: credit.start()] + campaign.story[credit.end() :]).strip()
        campaigns.filter(pk=campaign.pk).update(story=story, designer=designer, from_pack=True)


class Migration(migrations.Migration):
    dependencies = [
        ("towers", "0004_campaign_designer"),
        ("packs", "0001_initial"),
        ("accounts", "0003_removed_names"),
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [migrations.RunPython(link_designers, migrations.RunPython.noop)]
