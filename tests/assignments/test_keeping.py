"""Once a tower is set, nobody but a curator takes it, or its results, from the class."""

import re
from importlib import import_module

import pytest
from django.apps import apps

from assignments.models import SetTower
from core.accounts.models import User
from harness.players import PASSWORD
from leagues.models import League
from tests.factories import SMALL_TOWER_PAR, AssignmentFactory, CampaignTowerFactory, PackFactory, PackTowerFactory
from tests.sampling import sampled
from towers.campaigns import catalog
from towers.models import CampaignTower
from towers.packs.models import Pack, PackResult, PackTower

WAYS = ["remove the towers", "delete the pack", "delete the account"]


@pytest.fixture
def zoe(new_player):
    return new_player("Zoe")


def pack_by(author):
    pack = PackFactory(author=author.user, title="Docks", story="By the sea")
    PackTowerFactory.create_batch(2, pack=pack)
    return pack.get_absolute_url()


def take_away(author, pack, way):
    if way == "remove the towers":
        return [author.submit(f"{pack}/towers/{number}/remove") for number in (1, 2)][-1]
    if way == "delete the pack":
        return author.submit(f"{pack}/delete")
    return author.submit("/account/delete", password=PASSWORD)


def records(teacher, url):
    sheets = [teacher.open(f"{url}/{end}").text.partition('class="sheet"')[2] for end in ("worksheet", "answers")]
    return teacher.open(url).table_rows, teacher.open(f"{url}.csv").body, [each.split("</main>")[0] for each in sheets]


def act(curator, action, pack):
    return curator.submit("/admin/packs/pack/", action=action, _selected_action=pack.removeprefix("/pack/"))


@pytest.mark.parametrize("way", sampled(*WAYS, quick=2))
@pytest.mark.usefixtures("without_starter_packs")
def test_the_class_keeps_its_puzzles_and_results_and_everybody_else_loses_them(assign, ada, bob, zoe, new_player, way):
    pack, guest, eve = pack_by(zoe), new_player(), new_player("Eve")
    url = assign(pack).url
    zoe.submit(f"{pack}/add", board="...")
    bob.play(f"{pack}-1", *SMALL_TOWER_PAR)
    before = records(ada, url)
    take_away(zoe, pack, way)
    assert records(ada, url) == before
    page = bob.play(f"{pack}-2", *SMALL_TOWER_PAR)
    assert ("you have finished it" in page, "Zoe" in page, "From the pack" in page) == (True, False, False)
    assert "1 of 2 pupils has finished it all" in ada.open(url)
    assert {each.open(f"{pack}-1{end}").status for each in (guest, eve) for end in ("", "/preview.png")} == {404}
    if way == "remove the towers":
        assert [each["href"] for each in eve.open(pack).having("data-tower")] == [f"{pack}-3"]
        assert eve.open(f"{pack}.toml").text.count("[[towers]]") == 1
        assert len(eve.submit(f"{pack}/copy", pack).having("data-tower")) == 1
    else:
        assert {each.open(pack + end).status for each in (guest, bob) for end in ("", ".toml", "/report")} == {404}
        assert list(Pack.objects.values_list("author", "title", "story")) == [(None, "A deleted pack", "")]
        assert (PackTower.objects.count(), "deleted pack" in bob.open("/packs")) == (2, False)
        assert "There is no pack" in assign(pack)


@pytest.mark.parametrize("way", [*WAYS[:2], "change the plan"])
def test_a_pupil_who_wrote_the_pack_cannot_erase_their_own_help(assign, ada, bob, way):
    pack = pack_by(bob)
    url = assign(pack).url
    bob.open(f"{pack}-1")
    bob.push("hint")
    if way == "change the plan":
        assert "set for a class, so its plan is fixed" in bob.submit(f"{pack}/towers/1", board="...")
    else:
        take_away(bob, pack, way)
    assert ada.open(url).table_rows[0][1] == "not finished used help"


def test_a_sheet_and_its_answers_stay_as_printed_when_towers_are_renamed_and_moved(assign, ada, zoe):
    pack = pack_by(zoe)
    url = assign(pack).url
    before = records(ada, url)
    assert "Saved" in zoe.submit(f"{pack}/towers/1", board="..\n..\n", name="Tower 2", place="2")
    assert records(ada, url) == before


@pytest.mark.parametrize("way", sampled(*reversed(WAYS)))
@pytest.mark.parametrize("end", ["assignment", "league", "teacher"])
@pytest.mark.usefixtures("without_starter_packs")
def test_what_was_kept_goes_with_the_last_assignment_that_needs_it(assign, ada, bob, zoe, league, way, end):
    pack = pack_by(zoe)
    first, second = assign(pack).url, assign(pack).url
    bob.play(f"{pack}-1", *SMALL_TOWER_PAR)
    take_away(zoe, pack, way)
    ada.submit(f"{first}/delete")
    assert list(bob.results()) == [f"{pack}-1".removeprefix("/pack/")]
    if end == "teacher":
        ada.submit("/account/delete", password=PASSWORD)
    else:
        ada.submit(f"{second}/delete" if end == "assignment" else f"{league}/leave")
    assert (PackTower.objects.count(), PackResult.objects.count()) == (0, 0)
    assert Pack.objects.exists() == (way == "remove the towers")


@pytest.mark.usefixtures("without_starter_packs")
def test_a_teacher_who_set_their_own_pack_leaves_nothing_of_it(assign, ada):
    assign(pack_by(ada))
    assert "Your account is deleted" in ada.submit("/account/delete", password=PASSWORD)
    assert not Pack.objects.exists()


@pytest.mark.parametrize("hidden_first", sampled(False, True))
def test_a_curator_can_take_down_what_was_kept_and_bring_it_back(assign, ada, bob, zoe, curator, hidden_first):
    pack = pack_by(zoe)
    url = assign(pack).url
    bob.play(f"{pack}-1", *SMALL_TOWER_PAR)
    before = records(ada, url)
    if hidden_first:
        act(curator, "hide", pack)
    zoe.submit(f"{pack}/delete")
    assert len(curator.open(pack).having("data-tower")) == 2
    assert "Tower 1 (kept for a class)" in curator.open(f"/admin/packs{pack}/change/")
    if not hidden_first:
        act(curator, "hide", pack)
    assert ("all of its puzzles have been taken down" in ada.open(url), bob.open(f"{pack}-1").status) == (True, 404)
    act(curator, "show", pack)
    assert records(ada, url) == before


@pytest.mark.parametrize("is_still_set", [True, False])
def test_a_take_down_reaches_the_copies_of_a_deleted_pack_that_was_set(assign, ada, bob, zoe, curator, is_still_set):
    pack = pack_by(zoe)
    url = assign(pack).url
    copies = [zoe.submit(f"{pack}/copy", pack).url for _ in range(2)]
    zoe.submit(f"{pack}/delete")
    if not is_still_set:
        ada.submit(f"{url}/delete")
    act(curator, "hide", pack if is_still_set else copies[0])
    assert [bob.open(each).status for each in copies] == [404, 404]


def test_a_campaign_tower_that_is_set_can_be_retired_but_not_deleted(assign, ada, bob, curator):
    url = assign("street:first-light").url
    before, tower = records(ada, url), CampaignTower.objects.get(slug="first-light")
    for path in (f"campaigntower/{tower.pk}", f"campaign/{tower.campaign_id}"):
        assert "set for a class" in curator.submit(f"/admin/towers/{path}/delete/", post="yes")
    CampaignTower.objects.filter(pk=tower.pk).update(retired=True, name="Renamed")
    catalog.invalidate()
    assert (records(ada, url), bob.open("/tower/first-light").state) == (before, "playing")


def test_puzzles_keep_their_numbers_on_paper_when_one_is_taken_down(ada, league):
    draft = CampaignTowerFactory(campaign__published=False)
    url = AssignmentFactory(league=League.objects.get(), puzzles=[draft.slug, "walk-up"]).get_absolute_url()
    for end in ("/worksheet", "/answers", ".csv"):
        assert re.findall(r"(\d)\. The Walk-Up", ada.open(url + end).text)[0] == "2"


def test_an_upgrade_keeps_the_towers_of_the_assignments_that_it_finds(ada, bob, zoe, league):
    pack, year = pack_by(zoe), League.objects.get()
    names = [f"{pack}-{number}".removeprefix("/pack/") for number in (1, 9)]
    url = AssignmentFactory(league=year, game="packs", puzzles=names).get_absolute_url()
    AssignmentFactory(league=year, puzzles=["walk-up", "gone"])
    import_module("assignments.migrations.0003_hold_towers_already_set").hold_towers(apps, None)
    assert sorted(SetTower.objects.values_list("title", flat=True)) == ["The Walk-Up", "Tower 1"]
    bob.play(f"{pack}-1", *SMALL_TOWER_PAR)
    before = records(ada, url)
    zoe.submit(f"{pack}/delete")
    assert records(ada, url) == before


def test_a_superuser_can_delete_a_pack_that_is_set_and_the_class_keeps_it(assign, ada, zoe, new_player):
    pack, root = pack_by(zoe), new_player("Root")
    User.objects.filter(pk=root.user.pk).update(is_staff=True, is_superuser=True)
    url = assign(pack).url
    before = records(ada, url)
    assert "Assignments keep 2 towers of it" in root.open(f"/admin/packs{pack}/delete/")
    root.submit(f"/admin/packs{pack}/delete/", post="yes")
    assert (zoe.open(pack).status, records(ada, url)) == (404, before)
