from importlib import import_module
from unittest.mock import Mock

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.factories import SMALL_TOWER_PAR, PackFactory, PackTowerFactory
from towers.models import Campaign
from towers.packs.models import Pack, PackReport

pytestmark = pytest.mark.usefixtures("without_starter_packs")

REPORTS = "/admin/packs/packreport/"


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


def test_the_author_sees_where_the_offer_stands_and_nobody_else_does(act, ada, guest, url):
    def status():
        (shown,) = {ada.open(path).having("data-status")[0]["data-status"] for path in (url, "/me", "/packs")}
        assert not guest.open(url).having("data-status")
        return shown

    def offer(value="1"):
        ada.submit(f"{url}/offer", url, offered=value)

    assert "needed no change" in act("decline")
    assert status() == "unlisted"
    offer()
    ada.submit(f"{url}/edit", title="Quays")
    assert status() == "waiting"
    act("decline")
    assert (status(), "offer it again" in ada.page) == ("declined", True)
    offer()
    assert status() == "waiting"
    act("feature")
    offer()  # from a page that was left open
    assert status() == "featured"
    ada.submit(f"{url}/edit", title="Piers")
    assert status() == "revised"
    offer("0")
    assert status() == "unlisted"
    offer()
    assert status() == "waiting"
    act("hide")
    assert status() == "hidden"
    act("show")
    assert status() == "unlisted"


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


def test_a_report_reaches_the_queue_and_can_hide_its_pack(curator, ada, guest, url):
    assert "Thank you" in guest.submit(f"{url}/report", reason="Rude")
    assert [row[2:4] for row in curator.open(REPORTS).table_rows] == [["Docks", "Rude"]]
    curator.submit(REPORTS, action="uphold", _selected_action=PackReport.objects.get().pk)
    endings = ("", ".toml", "/preview.png", "-1", "-1/preview.png", "-1/1/album", "/report")
    assert {guest.open(url + ending).status for ending in endings} == {404}
    assert "A curator has hidden this pack" in ada.open(url)
    assert (ada.open(f"{url}.toml").status, ada.submit(f"{url}/copy", "/packs").status) == (200, 404)
    assert not PackReport.objects.exists()


def test_a_curator_who_may_not_hide_packs_can_only_dismiss_their_reports(curator, guest, url):
    guest.submit(f"{url}/report", reason="Rude")
    Group.objects.get().permissions.remove(Permission.objects.get(codename="change_pack"))
    uphold(curator)
    assert (guest.open(url).status, reported()) == (200, [url])
    assert "Dismissed: 1." in curator.submit(REPORTS, action="dismiss", _selected_action=PackReport.objects.get().pk)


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
    assert [(each.slug, each.published, each.credit, each.towers.count()) for each in campaigns] == [
        (slug, False, "Designed by Ada.", 3) for slug in ("docks", "docks-2")
    ]


def test_a_second_tap_makes_no_second_campaign_and_names_all_of_the_first(offered, curator, pack):
    ticked = [pack.pk, PackTowerFactory(pack__title="Piers", pack__offered=True).pack_id]
    form = curator.open("/admin/packs/pack/").hidden_fields
    for _ in range(2):
        page = curator.post("/admin/packs/pack/", **form, action="copy_to_campaign", _selected_action=ticked)
        assert ("Made the draft campaign Docks" in page, "Made the draft campaign Piers" in page) == (True, True)
    assert Campaign.objects.filter(title="Docks").count() == 1


def test_a_pasted_link_finds_its_pack(curator, url):
    PackFactory()
    assert "1 result" in curator.open(f"/admin/packs/pack/?q=https://example.org{url}-2")


def copy_of(url, player):
    return player.submit(f"{url}/copy", url).url


def import_of(url, player):
    return player.submit("/packs/import", file=SimpleUploadedFile("pack.toml", player.open(f"{url}.toml").body))


def reported():
    return sorted(report.pack.get_absolute_url() for report in PackReport.objects.all())


def test_a_take_down_reaches_copies_of_copies_and_imported_files_until_it_is_undone(act, new_player, guest, url):
    bob = new_player("Bob")
    middle = copy_of(url, bob)
    copies = [copy_of(middle, bob), import_of(url, bob).url]
    copies.append(copy_of(copies[0], bob))
    bob.submit(f"{middle}/delete")
    guest.play(f"{copies[0]}-1", *SMALL_TOWER_PAR)
    album = guest.submit(guest.open(f"{copies[0]}-1/f/album").action("keep"), f"{copies[0]}-1/f/album").url
    stranger = new_player()
    assert "Hidden with “Docks”: 3 copies and 1 album." in act("hide")
    assert {stranger.open(each).status for each in (*copies, album)} == {404}
    act("show")
    assert {stranger.open(each).status for each in (*copies, album)} == {200}


def test_a_copy_that_differs_stays_up_and_is_put_before_the_curator(act, curator, new_player, guest, pack, url):
    bob = new_player("Bob")
    copy = copy_of(url, bob)
    bob.submit(f"{copy}/towers/1/remove")
    assert "Look under Pack reports for 1 related pack" in act("hide")
    assert (guest.open(copy).status, reported()) == (200, [copy])
    assert "It began as a copy of “Docks”" in curator.open(REPORTS)
    assert "Copy of Docks" in curator.open(f"/admin/packs/pack/{pack.pk}/change/")


def test_a_copy_that_was_hidden_for_itself_reports_its_original_and_is_not_shown_with_it(act, new_player, guest, url):
    copy = copy_of(url, new_player("Bob"))
    Pack.objects.get(original__isnull=False).hide()
    assert reported() == [url]
    act("hide")
    act("show")
    assert (guest.open(url).status, guest.open(copy).status) == (200, 404)


def uphold(curator):
    return curator.submit(REPORTS, action="uphold", _selected_action=PackReport.objects.first().pk)


def test_the_reports_and_copies_of_a_deleted_pack_pass_to_a_copy_that_holds_all_of_it(curator, ada, guest, url):
    changed, own, other = (copy_of(url, ada) for _ in range(3))
    ada.submit(f"{changed}/towers/1/remove")
    guest.submit(f"{url}/report", reason="Rude")
    ada.submit(f"{url}/delete")
    assert reported() == [own]
    assert "Hidden with “Copy of Docks”: 1 copy" in uphold(curator)
    assert (guest.open(own).status, guest.open(other).status, reported()) == (404, 404, [changed])


def test_showing_a_pack_again_withdraws_the_reports_that_hiding_it_made(act, ada, new_player, guest, url):
    bob = new_player("Bob")
    copy = copy_of(url, bob)
    bob.submit(f"{copy}/towers/1/remove")
    guest.submit(f"{copy}/report", reason="Rude")
    act("hide")
    ada.submit(f"{url}/edit", title="Polite")
    act("show")
    assert [report.reason for report in PackReport.objects.all()] == ["Rude"]


def test_the_original_stays_reported_while_any_of_its_copies_is_hidden(ada, url):
    copy_of(url, ada)
    copy_of(url, ada)
    first, second = Pack.objects.exclude(original=None)
    first.hide()
    second.hide()
    first.show()
    assert url in reported()
    second.show()
    assert reported() == []


def test_a_copy_has_the_history_of_what_was_done_to_it_with_its_original(act, ada, url):
    copy = copy_of(url, ada).removeprefix("/pack/")
    act("hide")
    act("show")
    history = LogEntry.objects.filter(object_id=copy).order_by("pk").values_list("change_message", flat=True)
    assert list(history) == ["Hidden with “Docks”.", "Shown again with “Docks”."]


@pytest.mark.parametrize("from_reports", [True, False])
def test_hiding_a_pack_leads_the_curator_to_the_campaign_made_of_it(offered, act, curator, guest, url, from_reports):
    act("copy_to_campaign")
    Campaign.objects.filter(slug="docks").update(published=True, title="Harbour")
    guest.submit(f"{url}/report", reason="Rude")
    page = uphold(curator) if from_reports else act("hide")
    assert "The campaign Harbour (Published)" in page
    assert f'href="/admin/towers/campaign/{Campaign.objects.get(slug="docks").pk}/change/"' in page.text


def test_a_hidden_pack_does_not_come_back_through_its_file(act, ada, url):
    act("hide")
    assert "A curator has hidden this pack" in import_of(url, ada)
    assert Pack.objects.count() == 1


def test_an_upgrade_recognises_copies_and_reports_those_of_a_hidden_pack(pack, clock):
    def later(title, name):
        clock.shift(1)
        return PackTowerFactory(pack__title=title, name=name).pack

    copy, second = later("Copy of Docks", "Tower 1"), later("Copy of Copy of Docks", "Loft")
    renamed, unrelated = later("Mine", "Loft"), later("Piers", "Tower 1")
    Pack.objects.filter(pk=pack.pk).update(hidden=True)
    # At that point the albums' table held the reports of packs too.
    apps_then = Mock(get_model=lambda app, name: PackReport if name == "Report" else apps.get_model(app, name))
    import_module("towers.packs.migrations.0004_recognise_copies").recognise_copies(apps_then, None)
    originals = [Pack.objects.get(pk=each.pk).original for each in (copy, second, renamed, unrelated)]
    assert originals == [pack, copy, second, None]
    assert reported() == sorted(each.get_absolute_url() for each in (copy, second, renamed))
