import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext

from albums.models import Report, SavedAlbum
from core.accounts.models import Player, User
from core.daily.models import Entry
from core.leagues.models import League
from tests.playing import DAILY, TODAY

LISTS = [f"/admin/{model._meta.app_label}/{model._meta.model_name}/" for model in admin.site._registry]


def names(player):
    return [entry["name"] for entry in player.open(f"/leaderboard/towers/{TODAY}.json").json()["entries"]]


def busy(player):
    player.win(DAILY)
    player.submit(player.save_album().url + "/report", reason="Rude")
    player.submit("/leagues", name="Owls")


def test_a_curator_sees_no_address_password_or_right(curator, new_player):
    ada = new_player()
    ada.sign_up("Ada", email="secret@example.org")
    busy(ada)
    closed = [path for path in LISTS if curator.open(path).status == 403]
    assert sorted(closed) == ["/admin/accounts/user/", "/admin/auth/group/"]
    player = Player.objects.get(user__username="Ada")
    for path in (*LISTS, f"/admin/accounts/player/{player.pk}/change/"):
        assert "secret@" not in curator.open(path).text
    assert curator.open("/admin/accounts/player/?user__email__startswith=s").status == 400
    assert curator.open(f"/admin/accounts/user/{player.user_id}/password/").status == 403


def test_a_curator_cannot_rename_staff(curator):
    boss = User.objects.create_superuser("Boss")
    curator.submit(f"/admin/accounts/player/{boss.player.pk}/change/", "/admin/password_change/", name="Fool")
    assert User.objects.get(pk=boss.pk).username == "Boss"


def test_a_player_can_be_renamed_and_hidden(curator, ada):
    ada.win(DAILY)
    page = f"/admin/accounts/player/{Player.objects.get(user__username='Ada').pk}/change/"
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


def test_a_closed_league_is_gone_for_its_members(curator, ada):
    path = ada.submit("/leagues", name="Rude").url
    league = League.objects.get()
    curator.submit(f"/admin/leagues/league/{league.pk}/change/", name="Renamed", closed="on")
    assert "closed this league" in ada.open(path)
    assert ada.open(f"/leagues/join/{league.invite}").status == 404


def test_a_report_reaches_the_queue_and_can_hide_its_album(curator, guest):
    path = guest.save_album().url
    guest.submit(f"{path}/report", reason="<b>Rude</b>")
    assert "<b>Rude</b>" in curator.open("/admin/albums/report/")
    curator.submit("/admin/albums/report/", action="uphold", _selected_action=Report.objects.get().pk)
    assert [guest.open(path + ending).status for ending in ("", ".txt", "/1.png")] == [404] * 3
    assert (curator.open(path).status, Report.objects.count()) == (200, 0)


def test_an_album_can_be_found_and_featured(curator, guest):
    guest.save_album(title="Heron")
    assert "1 album" in curator.open("/admin/albums/savedalbum/?q=heron")
    curator.submit(
        "/admin/albums/savedalbum/", action="feature", _selected_action=SavedAlbum.objects.get(title="Heron").pk
    )
    assert "Heron" in guest.open("/albums")


def test_reports_are_limited(guest):
    assert [guest.submit("/album/owl/report", reason="No").status for _ in range(11)][-2:] == [200, 429]


@pytest.mark.parametrize("path", ["/admin/", *LISTS])
def test_a_lists_query_count_is_flat(new_player, path):
    def count():
        with CaptureQueriesContext(connection) as queries:
            assert boss.open(path).status == 200
        return len(queries)

    boss = new_player("Boss")
    User.objects.update(is_staff=True, is_superuser=True)
    busy(boss)
    few = count()
    for name in ("Ada", "Bea"):
        busy(new_player(name))
    assert count() == few
