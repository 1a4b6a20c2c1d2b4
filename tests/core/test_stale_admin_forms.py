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
    url = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
    return form_on(curator, curator.open(url))


def form_on(curator, page):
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
def test_an_old_form_undoes_nothing_after_a_refusal_or_a_preview(curator, first):
    tower = factories.CampaignTowerFactory(story="Rude")
    save = open_form(curator, tower)
    type(tower).objects.filter(pk=tower.pk).update(retired=True, story="Polite")
    assert "changed successfully" in form_on(curator, save(**first))(name="New")
    assert stored(tower, ["retired", "story", "name"]) == {"retired": True, "story": "Polite", "name": "New"}


@pytest.mark.parametrize(
    ("make", "name", "other"),
    [(factories.ScheduledTowerFactory, "plan", "...\n"), (factories.CampaignTowerFactory, "name", "Other")],
)
def test_an_edit_can_be_taken_back_on_its_preview_after_it_was_saved(curator, make, name, other):
    row = make()
    before = stored(row, [name])
    preview = open_form(curator, row)(_preview="1", **{name: other})
    form_on(curator, preview)()
    assert stored(row, [name]) == {name: other}
    again = form_on(curator, curator.open(preview.url))(_preview="1", **before)
    assert "changed successfully" in form_on(curator, again)()
    assert stored(row, [name]) == before


def test_a_preview_keeps_a_field_that_was_emptied_or_unticked(curator):
    tower = factories.CampaignTowerFactory(story="Rude", retired=True)
    form_on(curator, open_form(curator, tower)(_preview="1", story="", retired=[]))()
    assert stored(tower, ["story", "retired"]) == {"story": "", "retired": False}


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
    assert "You had typed: other" in save(slug="other", _preview="1")
    assert "changed successfully" in save(name="New")


def test_an_old_form_gives_no_right_back_to_a_group(curator):
    User.objects.update(is_superuser=True)
    group = Group.objects.create(name="Helpers")
    group.permissions.set(Permission.objects.all()[:2])
    save = open_form(curator, group)
    group.permissions.clear()
    assert "changed successfully" in save(name="Guests")
    assert not group.permissions.exists()
