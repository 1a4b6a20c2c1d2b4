import pytest
from django.contrib.admin.models import LogEntry

from albums.models import Report
from tests.factories import SMALL_TOWER_PAR, PackFactory
from towers.models import Campaign
from towers.packs.models import Pack


@pytest.fixture
def act(curator, pack):
    return lambda action: curator.submit("/admin/packs/pack/", action=action, _selected_action=pack.pk)


@pytest.fixture
def offered(ada, url):
    assert "It is offered" in ada.submit(f"{url}/offer", url, offered="1")


@pytest.mark.parametrize("action", ["feature", "copy_to_campaign"])
def test_a_curator_cannot_make_a_pack_public_that_was_not_offered(act, guest, action):
    assert "its author has not offered it" in act(action)
    assert "Docks" not in guest.open("/packs")
    assert not Campaign.objects.filter(title="Docks").exists()


def test_an_empty_pack_cannot_be_offered(ada):
    url = PackFactory(author=ada.user).get_absolute_url()
    assert "Add a tower" in ada.submit(f"{url}/offer", url, offered="1")


def test_an_offered_pack_is_listed_once_featured_and_until_withdrawn(offered, act, curator, ada, guest, url):
    assert "Docks" in curator.open("/admin/packs/pack/?state=waiting")
    assert "Docks" not in guest.open("/packs")
    act("feature")
    assert "Docks" in guest.open("/packs")
    assert LogEntry.objects.get().change_message == "Featured."
    ada.submit(f"{url}/offer", url, offered="0")
    assert "Docks" not in guest.open("/packs")


def test_new_words_wait_for_a_curator_and_a_new_order_does_not(offered, act, ada, guest, url):
    act("feature")
    ada.submit(f"{url}/towers/1/move", url, place="2")
    ada.submit(f"{url}/edit", title="Docks")
    assert "Docks" in guest.open("/packs")
    assert "waits for a curator" in ada.submit(f"{url}/edit", title="Docks of spam")
    assert "Docks" not in guest.open("/packs")


@pytest.mark.parametrize("action", ["feature", "copy_to_campaign"])
def test_words_that_came_after_the_curator_looked_are_not_made_public(offered, curator, ada, pack, url, clock, action):
    form = curator.open("/admin/packs/pack/").hidden_fields
    clock.shift(1)
    ada.submit(f"{url}/edit", title="Unseen")
    assert "look at it again" in curator.post("/admin/packs/pack/", **form, action=action, _selected_action=pack.pk)
    assert not Pack.objects.featured().exists()
    assert not Campaign.objects.filter(title="Unseen").exists()


def test_a_report_joins_the_albums_queue_and_can_hide_its_pack(curator, ada, guest, url):
    assert "Thank you" in guest.submit(f"{url}/report", reason="Rude")
    assert "Pack: Docks" in curator.open("/admin/albums/report/")
    curator.submit("/admin/albums/report/", action="uphold", _selected_action=Report.objects.get().pk)
    endings = ("", ".toml", "/preview.png", "-1", "-1/preview.png", "-1/1/album", "/report")
    assert {guest.open(url + ending).status for ending in endings} == {404}
    assert "A curator has hidden this pack" in ada.open(url)
    assert (ada.open(f"{url}.toml").status, ada.submit(f"{url}/copy", "/packs").status) == (200, 404)
    assert not Report.objects.exists()


def test_hiding_loses_no_result(act, guest, url):
    guest.play(f"{url}-1", *SMALL_TOWER_PAR)
    act("hide")
    act("show")
    assert "3 of 9 stars" in guest.open(url)


def test_a_campaign_made_of_a_pack_is_a_draft_that_outlives_it(offered, act, pack):
    act("copy_to_campaign")
    act("copy_to_campaign")
    pack.delete()
    campaigns = Campaign.objects.filter(title="Docks")
    assert [(each.slug, each.published, each.story, each.towers.count()) for each in campaigns] == [
        (slug, False, "Designed by Ada.", 3) for slug in ("docks", "docks-2")
    ]


def test_a_pasted_link_finds_its_pack(curator, url):
    PackFactory()
    assert "1 result" in curator.open(f"/admin/packs/pack/?q=https://example.org{url}-2")
