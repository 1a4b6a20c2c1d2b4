"""An admin form that was opened a while ago changes only what its user changed."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.contrib.auth.models import Group, Permission
from django.urls import reverse

from core.accounts.models import User
from tests import factories
from tests.playing import TODAY


def open_form(curator, row):
    """Returns a function that saves it later, as a browser would, with some fields changed."""
    page = curator.open(reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk]))
    fields = {}
    for field in page.having("name", "input"):
        if field.get("type") != "submit" and (field.get("type") != "checkbox" or "checked" in field):
            fields.setdefault(field["name"], []).append(field.get("value", "on" if "checked" in field else ""))
    for name, options in re.findall(r'<select name="([^"]+)"(.*?)</select>', page.text, re.DOTALL):
        fields[name] = re.findall(r'value="([^"]*)" selected', options)
    for name, text in re.findall(r'<textarea name="([^"]+)"[^>]*>\n(.*?)</textarea>', page.text, re.DOTALL):
        fields[name] = unescape(text)
    return lambda **typed: curator.post(page.url, **fields | typed)


def stored(row, names):
    return type(row).objects.values(*names).get(pk=row.pk)


@pytest.mark.parametrize(
    ("make", "meanwhile", "typed"),
    [
        (factories.SavedAlbumFactory, {"hidden": True}, {"title": "New"}),
        (lambda: factories.SavedAlbumFactory(featured=True), {"featured": False, "title": "Polite"}, {}),
        (lambda: factories.SavedAlbumFactory(hidden=True), {"hidden": False}, {"featured": True}),
        (lambda: factories.UserFactory().player, {"hidden": True}, {}),
        (factories.EntryFactory, {"voided": True}, {}),
        (factories.LeagueFactory, {"closed": True}, {"name": "New"}),
        (factories.LeagueFactory, {"name": "Polite"}, {"closed": True}),
        (factories.PackFactory, {"title": "Polite", "hidden": True}, {"story": "New"}),
        (factories.CampaignTowerFactory, {"retired": True, "plan": "...\n", "slug": "other"}, {"name": "New"}),
        (lambda: factories.CampaignTowerFactory(story="Two\nlines"), {"story": "Polite"}, {"look": "mill"}),
        (factories.ScheduledTowerFactory, {"day": TODAY + timedelta(9), "plan": "..\n"}, {"name": "New"}),
    ],
)
def test_an_old_form_saves_what_was_typed_and_undoes_nothing(curator, make, meanwhile, typed):
    row = make()
    save = open_form(curator, row)
    type(row).objects.filter(pk=row.pk).update(**meanwhile)
    assert "changed successfully" in save(**typed)
    assert stored(row, meanwhile | typed) == meanwhile | typed


@pytest.mark.parametrize("first", [{"name": ""}, {"_preview": "1"}])
def test_a_form_stays_as_old_as_it_was_through_a_refusal_or_a_preview(curator, first):
    tower = factories.CampaignTowerFactory(story="Rude")
    save = open_form(curator, tower)
    type(tower).objects.filter(pk=tower.pk).update(retired=True, story="Polite")
    again = save(**first)
    assert "changed successfully" in save(**again.hidden_fields | {"name": "New"})
    assert stored(tower, ["retired", "story", "name"]) == {"retired": True, "story": "Polite", "name": "New"}


def test_what_was_typed_is_checked_against_the_row_as_it_is_now(curator):
    tower = factories.CampaignTowerFactory()
    street = factories.StreetFactory(campaign=tower.campaign)
    save = open_form(curator, tower)
    type(tower).objects.filter(pk=tower.pk).update(campaign=factories.CampaignFactory())
    assert "That street is in another campaign" in save(street=street.pk)
    assert "published with another plan" in save(slug=factories.FrozenPlanFactory(plan="...\n").slug)


def test_a_form_opened_on_a_draft_says_that_the_published_tower_keeps_its_slug(curator):
    tower = factories.CampaignTowerFactory()
    save = open_form(curator, tower)
    type(tower.campaign).objects.update(published=True)
    assert "its slug is fixed. You had typed: other" in save(slug="other")
    assert "changed successfully" in save(name="New")


def test_an_old_form_gives_no_right_back_to_a_group(curator):
    User.objects.update(is_superuser=True)
    group = Group.objects.create(name="Helpers")
    group.permissions.set(Permission.objects.all()[:2])
    save = open_form(curator, group)
    group.permissions.clear()
    assert "changed successfully" in save(name="Guests")
    assert not group.permissions.exists()
