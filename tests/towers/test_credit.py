"""A campaign that was made from a pack credits the author's account, as that is now."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from core.accounts.models import Player, User, rename_by_curator
from tests.factories import CampaignFactory, CampaignTowerFactory, PackTowerFactory, UserFactory
from towers.campaigns import catalog
from towers.campaigns.file_format import export_campaign
from towers.campaigns.importing import import_campaign


def rename(user, name):
    user.username = name
    user.save(update_fields=["username"])


CHANGES = {
    "nothing": (lambda user: None, "Ada"),
    "renamed": (lambda user: rename(user, "Bea"), "Bea"),
    "replaced": (lambda user: rename_by_curator(user.pk, "Polite"), "Polite"),
    "private": (lambda user: Player.objects.filter(user=user).update(private=True), None),
    "hidden": (lambda user: Player.objects.filter(user=user).update(hidden=True), None),
    "switched off": (lambda user: User.objects.filter(pk=user.pk).update(is_active=False), None),
    "deleted": (lambda user: user.delete(), None),
}


@pytest.fixture
def author(db):
    return UserFactory(username="Ada")


def make_docks(**fields):
    campaign = CampaignFactory(**{"slug": "docks", "published": True, "story": "Fog."} | fields)
    CampaignTowerFactory(campaign=campaign, slug="docks-1", plan="...\n")
    return campaign


def assert_credits(guest, campaign, name):
    campaign = type(campaign).objects.get(pk=campaign.pk)
    catalog.invalidate()
    for text in (guest.open("/towers").text, export_campaign(campaign)):
        assert "Fog." in text
        assert text.count("Designed by") == text.count(f"Designed by {name}.") == bool(name)


@pytest.mark.parametrize("change", CHANGES)
def test_the_credit_follows_the_account_on_the_page_and_in_the_file(guest, author, change):
    docks = make_docks(designer=author, from_pack=True)
    assert_credits(guest, docks, "Ada")
    make_change, name = CHANGES[change]
    make_change(author)
    assert_credits(guest, docks, name)


def test_no_export_brings_a_deleted_name_back(guest, author):
    docks = make_docks(designer=author, from_pack=True)
    today = export_campaign(docks)
    earlier = today.replace('"Fog."', '"""\nFog.\n\nDesigned by Ada."""')
    author.delete()
    for text in (today, earlier):
        assert not import_campaign(text.encode())[1].lines
    assert_credits(guest, docks, None)


def test_the_author_and_the_curator_can_see_the_credit(ada, curator):
    docks = make_docks(designer=ada.user, from_pack=True, title="Docks")
    assert ada.data()["designed_campaigns"] == [{"slug": "docks", "title": "Docks"}]
    assert "Credit: Designed by Ada." in curator.open(f"/admin/towers/campaign/{docks.pk}/change/")


def upgrade():
    name = "0005_credit_follows_the_account"
    apps = MigrationLoader(connection).project_state().apps
    import_module(f"towers.migrations.{name}").link_designers(apps, None)


def copy_as_released(author, **fields):
    pack = PackTowerFactory(pack__author=author, plan="...\n").pack
    LogEntry.objects.log_actions(UserFactory().pk, [pack], CHANGE, "Copied to the campaign docks.")
    return pack, make_docks(story="Fog.\r\n\r\nDesigned by Ada.", **fields)


@pytest.mark.parametrize("change", CHANGES)
def test_an_upgrade_links_the_credit_whatever_has_happened_to_the_name(guest, author, clock, change):
    _, docks = copy_as_released(author, slug="quay")
    make_change, name = CHANGES[change]
    make_change(author)
    clock.shift(timedelta(1))
    if change in ("renamed", "deleted"):
        UserFactory(username="Ada")
    upgrade()
    assert_credits(guest, docks, name)


@pytest.mark.parametrize("lost", ["pack", "history"])
def test_an_upgrade_finds_the_author_by_name_where_it_must(guest, author, lost):
    pack, docks = copy_as_released(author)
    pack.delete() if lost == "pack" else LogEntry.objects.all().delete()
    upgrade()
    rename_by_curator(author.pk, "Polite")
    assert_credits(guest, docks, "Polite")


def test_an_upgrade_leaves_a_curators_own_words(author):
    docks = make_docks(story="Designed by Ada.")
    upgrade()
    docks.refresh_from_db()
    assert (docks.story, docks.designer) == ("Designed by Ada.", None)
