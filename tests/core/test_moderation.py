import re

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.test.utils import CaptureQueriesContext

from albums.models import Report
from core.accounts.models import User
from core.daily.models import Entry
from tests.factories import EntryFactory, LeagueFactory, PackFactory, ReportFactory, SavedAlbumFactory, UserFactory
from tests.playing import DAILY, TODAY

LISTS = [f"/admin/{model._meta.app_label}/{model._meta.model_name}/" for model in admin.site._registry]


def names(player):
    return [entry["name"] for entry in player.open(f"/leaderboard/towers/{TODAY}.json").json()["entries"]]


def busy(user):
    """A row for each of the admin's lists."""
    EntryFactory(player=user.player)
    ReportFactory(album__owner=user.player)
    LeagueFactory(owner=user)
    PackFactory(author=user).reports.create(reason="Rude")
    return user


def test_a_curator_sees_no_address_password_or_right(curator):
    player = busy(UserFactory(email="secret@example.org")).player
    closed = [path for path in LISTS if curator.open(path).status == 403]
    assert sorted(closed) == ["/admin/accounts/user/", "/admin/auth/group/", "/admin/pages/ownertext/"]
    for path in (*LISTS, f"/admin/accounts/player/{player.pk}/change/"):
        assert "secret@" not in curator.open(path).text
    assert curator.open("/admin/accounts/player/?user__email__startswith=s").status == 400
    assert curator.open(f"/admin/accounts/user/{player.user_id}/password/").status == 403


def test_migrating_gives_curators_the_rights_that_they_lack(curator):
    Group.objects.get().permissions.remove(*Permission.objects.filter(codename__endswith="_league"))
    assert curator.open("/admin/leagues/league/").status == 403
    emit_post_migrate_signal(verbosity=0, interactive=False, db="default")
    assert curator.open("/admin/leagues/league/").status == 200


def test_a_curator_cannot_rename_staff(curator):
    boss = UserFactory(username="Boss", is_staff=True, is_superuser=True)
    curator.submit(f"/admin/accounts/player/{boss.player.pk}/change/", "/admin/password_change/", name="Fool")
    assert User.objects.get(pk=boss.pk).username == "Boss"


def test_a_player_can_be_renamed_and_hidden(curator, ada):
    EntryFactory(player=ada.user.player)
    page = f"/admin/accounts/player/{ada.user.player.pk}/change/"
    assert "Somebody has that name" in curator.submit(page, name="CORA")
    curator.submit(page, name="Polite")
    assert names(curator) == ["Polite"]
    curator.submit(page, name="Polite", hidden="on")
    ada.submit("/account")
    assert names(curator) == []


def test_a_voided_result_leaves_the_boards_and_the_day_stays_used(curator, ada):
    ada.win(DAILY)
    curator.submit("/admin/daily/entry/", action="void", _selected_action=Entry.objects.get().pk)
    assert "voided your entry" in ada.win(DAILY)
    assert names(ada) == []
    assert "No names here yet" in ada.open("/leaderboard/week")


@pytest.mark.parametrize(
    ("path", "make", "steps"),
    [
        ("accounts/player", lambda: UserFactory().player, {"hide": "Hidden", "show": "Shown again"}),
        ("daily/entry", EntryFactory, {"void": "Voided", "reinstate": "Reinstated"}),
        ("leagues/league", LeagueFactory, {"close": "Closed", "reopen": "Opened again"}),
        ("packs/pack", PackFactory, {"hide": "Hidden", "show": "Shown again"}),
        ("packs/pack", lambda: PackFactory(offered=True), {"feature": "Featured", "decline": "Declined"}),
    ],
)
def test_a_list_action_counts_and_records_only_the_rows_that_it_changed(curator, path, make, steps):
    first, *others = rows = [make().pk for _ in range(3)]
    for action, done in steps.items():
        curator.submit(f"/admin/{path}/", action=action, _selected_action=first)
        page = curator.submit(f"/admin/{path}/", action=action, _selected_action=rows)
        assert f"{done}: {len(others)}." in page
        assert re.search(r">1 [a-z ]+ needed no change", page.text)
    for row in rows:
        history = curator.open(f"/admin/{path}/{row}/history/").table_rows
        assert [(who, what) for _, who, what in history] == [("Cora", f"{done}.") for done in steps.values()]


def test_voiding_on_a_results_own_page_says_so_in_its_history(curator):
    page = f"/admin/daily/entry/{EntryFactory().pk}/change/"
    for fields in ({"voided": "on"}, {"voided": "on"}, {}):
        curator.submit(page, **fields)
    history = [entry.get_change_message() for entry in LogEntry.objects.order_by("pk")]
    assert history == ["Voided.", "No fields changed.", "Reinstated."]


def test_a_closed_league_is_gone_for_its_members(curator, ada):
    league = LeagueFactory(owner=ada.user)
    curator.submit(f"/admin/leagues/league/{league.pk}/change/", name="Renamed", closed="on")
    assert "closed this league" in ada.open(league.get_absolute_url())
    assert ada.open(f"/leagues/join/{league.invite}").status == 404


def test_a_report_reaches_the_queue_and_can_hide_its_album(curator, guest):
    path = SavedAlbumFactory().get_absolute_url()
    guest.submit(f"{path}/report", reason="<b>Rude</b>")
    assert "<b>Rude</b>" in curator.open("/admin/albums/report/")
    curator.submit("/admin/albums/report/", action="uphold", _selected_action=Report.objects.get().pk)
    assert [guest.open(path + ending).status for ending in ("", ".txt", "/1.png")] == [404] * 3
    assert (curator.open(path).status, Report.objects.count()) == (200, 0)


def test_the_front_page_counts_the_reports_that_wait(curator):
    ReportFactory.create_batch(2)
    PackFactory().reports.create(reason="Rude")
    page = curator.open("/admin/")
    assert ("Album reports 2" in page, "Pack reports 1" in page) == (True, True)


def test_an_album_can_be_found_and_featured(curator, guest):
    album = SavedAlbumFactory(title="Heron")
    assert "1 album" in curator.open("/admin/albums/savedalbum/?q=heron")
    curator.submit("/admin/albums/savedalbum/", action="feature", _selected_action=album.pk)
    assert "Heron" in guest.open("/albums")


def test_reports_of_albums_and_packs_share_one_limit(guest):
    guest.submit(f"{PackFactory().get_absolute_url()}/report", reason="No")
    assert [guest.send("POST", "/album/owl/report", {"reason": "No"}).status for _ in range(10)] == [302] * 9 + [429]


@pytest.mark.parametrize("path", ["/admin/", *LISTS])
def test_a_lists_query_count_is_flat(new_player, path):
    def count():
        with CaptureQueriesContext(connection) as queries:
            assert boss.open(path).status == 200
        return len(queries)

    boss = new_player("Boss")
    User.objects.update(is_staff=True, is_superuser=True)
    busy(boss.user)
    boss.open(path)  # reads the catalog
    few = count()
    for user in UserFactory.create_batch(2):
        busy(user)
    assert count() == few
