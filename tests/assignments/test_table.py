import csv
import io
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from assignments.models import Assignment
from core.clock import midnight
from harness.players import PASSWORD
from leagues.models import League, Membership
from tests.factories import (
    SMALL_TOWER_PAR,
    AssignmentFactory,
    LogicResultFactory,
    MembershipFactory,
    PackFactory,
    PackTowerFactory,
)
from tests.playing import TODAY, WALK_UP, WALK_UP_PAR, answer

TOMORROW = TODAY + timedelta(1)


@pytest.fixture
def url(league):
    """Of an assignment of The Walk-Up, due today."""
    return AssignmentFactory(league=League.objects.get()).get_absolute_url()


def cells(teacher, url):
    return {row[0].removesuffix(" done Extend").rsplit(" ", 3)[0]: row[1:] for row in teacher.open(url).table_rows}


def sheet(teacher, url, **dialect):
    return list(csv.reader(io.StringIO(teacher.open(f"{url}.csv").body.decode("utf-8-sig")), **dialect))


def test_the_table_and_the_csv_agree_with_what_was_played(ada, bob, url):
    bob.win(WALK_UP, detour=(1, 1))
    assert cells(ada, url) == {"Bob": ["★★ ☆ 7 presses par 5 on time"], "Cyril": ["not finished"]}
    head, *rows = sheet(ada, url)
    assert head[5:7] == ["1. The Walk-Up: status", "1. The Walk-Up: stars"]
    assert rows == [
        ["Bob", "", "1", "1", "2", "on time", "2", "7", "5", "no", "2026-06-10 12:00"],
        ["Cyril", "", "0", "0", "0", "not finished", "0", "", "5", "no", ""],
    ]


def test_restart_does_not_hide_help_and_nor_does_giving_up(ada, bob, cy, url):
    for pupil in (bob, cy):
        pupil.open(WALK_UP)
        pupil.push("hint")
        pupil.push("restart")
    bob.press(*WALK_UP_PAR)
    assert cells(ada, url) == {"Bob": ["★★★ 5 presses par 5 on time used help"], "Cyril": ["not finished used help"]}


def test_the_first_finish_decides_who_was_on_time_however_many_follow(ada, bob, cy, url, clock):
    clock.move_to(midnight(TOMORROW) - timedelta(seconds=30))
    bob.open(WALK_UP)
    bob.push("hint")  # so that this finish sets no best, which would be kept anyway
    bob.press(*WALK_UP_PAR)
    clock.move_to(midnight(TOMORROW))
    for pupil in (cy, *[bob] * 10):
        pupil.win(WALK_UP)
    assert [row[5] for row in sheet(ada, url)[1:]] == ["on time", "late"]
    assert cells(ada, url)["Cyril"] == ["★★★ 5 presses par 5 late"]
    ada.submit(f"{url}/edit", title="Extended", due=TOMORROW)
    assert [row[5] for row in sheet(ada, url)[1:]] == ["on time", "on time"]


def test_what_was_done_signed_out_counts_after_signing_in(new_player, ada, url, clock):
    laptop = new_player()
    laptop.open(WALK_UP)
    laptop.push("hint")
    laptop.press(*WALK_UP_PAR)
    clock.shift(timedelta(2))
    laptop.sign_in("Bob")
    assert cells(ada, url)["Bob"] == ["★ ☆☆ 5 presses par 5 on time used help"]


@pytest.mark.parametrize("names_in_a_query", [4000, 1])
def test_each_member_is_held_to_their_own_puzzles_and_par(assign, ada, bob, cy, monkeypatch, names_in_a_query):
    monkeypatch.setattr("assignments.progress.MAX_NAMES", names_in_a_query)
    url = assign("grid:5-hard", count=2, per_member="on").url
    _, name = bob.data()["assignments"][0]["puzzles"]
    bob.win(f"/grid/{name}")
    cy.win(f"/grid/{name}")
    par = str(len(answer(f"/grid/{name}")))
    assert [row[11:15] for row in sheet(ada, url)[1:]] == [["on time", "3", par, par], ["not finished", "0", "", ""]]


def test_a_member_sees_only_their_own_row_and_no_label(ada, bob, cy, league, url):
    ada.submit(f"{league}/labels", **{f"label-{bob.user.pk}": "Robert Roe"})
    cy.win(WALK_UP)
    page = bob.open(url)
    assert page.table_rows == [["The Walk-Up", "not finished"]]
    assert ("Cyril" in page, "Robert" in page, "Robert" in str(bob.data())) == (False, False, False)
    assert list(cells(ada, url)) == ["Cyril", "Robert Roe Bob"]
    assert ada.data()["league_labels"] == [{"league": "Year 9", "member": "Bob", "label": "Robert Roe"}]


def test_a_label_that_the_form_did_not_send_stays(ada, bob, cy, league):
    for pupil in (bob, cy):
        ada.submit(f"{league}/labels", **{f"label-{pupil.user.pk}": "Named"})
    assert Membership.objects.filter(label="Named").count() == 2


def test_nothing_typed_begins_a_cell_as_a_formula(assign, ada, league):
    typed = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\u200b=1", "\uff1d1", "a;=1", 'a;"=1', "a,=1"]
    pack, members = PackFactory(), MembershipFactory.create_batch(len(typed), league=League.objects.get())
    for name in typed:
        PackTowerFactory(pack=pack, name=name)
    url = assign(pack.get_absolute_url()).url
    ada.submit(f"{league}/labels", **{f"label-{each.user_id}": text for each, text in zip(members, typed, strict=True)})
    assert Membership.objects.exclude(label="").count() == len(typed)
    for delimiter in ",;":
        rows = sheet(ada, url, delimiter=delimiter)
        assert [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@\uff1d"))] == []


def test_the_csv_tells_a_spreadsheet_that_it_is_utf_8(ada, bob, league, url):
    ada.submit(f"{league}/labels", **{f"label-{bob.user.pk}": 'Nguyễn, "Zoë"'})
    Assignment.objects.update(title='Été\n"x"')
    download = ada.open(f"{url}.csv")
    assert download.body.startswith(b"\xef\xbb\xbf")
    assert download.headers["content-disposition"] == "attachment; filename*=utf-8''year-9-1-%C3%A9t%C3%A9-x.csv"
    assert ["Bob", 'Nguyễn, "Zoë"'] in [row[:2] for row in sheet(ada, url)]


def test_whoever_leaves_or_is_removed_disappears_until_they_rejoin(ada, bob, cy, league, url):
    ada.submit(f"{league}/labels", **{f"label-{bob.user.pk}": "Robert"})
    bob.submit(f"{league}/leave")
    ada.submit(f"{league}/remove", f"{league}/manage", member="Cyril")
    assert (cells(ada, url), sheet(ada, url)[1:]) == ({}, [])
    bob.submit(f"/leagues/join/{League.objects.get().invite}")
    assert list(cells(ada, url)) == ["Robert Bob"]


def test_a_chosen_heir_gets_the_assignments_and_no_labels(ada, bob, cy, league, url):
    ada.submit(f"{league}/labels", **{f"label-{cy.user.pk}": "Cyril Coe"})
    ada.submit(f"{league}/hand-over", f"{league}/manage", member="Bob")
    assert list(cells(bob, url)) == ["Ada", "Cyril"]


def test_a_pupil_who_inherits_the_league_gets_neither(ada, bob, cy, league, url):
    ada.submit(f"{league}/labels", **{f"label-{cy.user.pk}": "Cyril Coe"})
    ada.submit("/account/delete", password=PASSWORD)
    assert bob.open(url).status == 404
    assert "Coe" not in bob.open(f"{league}/labels").text
    assert bob.page.status == 200


def test_a_tower_that_went_before_assignments_kept_theirs_is_left_out_and_the_table_says_so(ada, bob, league):
    first = PackTowerFactory()
    puzzles = [first.id, f"{first.pack_id}-2"]
    url = AssignmentFactory(league=League.objects.get(), game="packs", puzzles=puzzles).get_absolute_url()
    bob.play(first.get_absolute_url(), *SMALL_TOWER_PAR)
    assert "1 of its puzzles is left out" in ada.open(url)
    assert "1 of 2 pupils has finished it all" in ada.page
    first.pack.delete()
    assert "There is nothing to play" in ada.open(url)
    assert {player.open(url + end).status for player in (ada, bob) for end in ("", "/worksheet")} == {200}


@pytest.mark.parametrize("fields", [{"what": "campaign:city"}, {"what": "logic:plus-1", "per_member": "on"}])
def test_the_tables_query_count_is_flat(assign, ada, fields):
    def count():
        with CaptureQueriesContext(connection) as queries:
            ada.open(url)
            ada.open(f"{url}.csv")
        return len(queries)

    url = assign(**fields).url
    few = count()
    MembershipFactory.create_batch(3, league=League.objects.get())
    assert count() == few


def test_an_assignment_whose_pack_is_hidden_says_so_and_calls_nobody_unfinished(assign, ada):
    pack = PackTowerFactory().pack
    url = assign(pack.get_absolute_url()).url
    pack.hide()
    page = ada.open(url)
    assert "There is nothing to play" in page
    assert (page.table_rows, "finished it all" in page, "Worksheet" in page) == ([], False, False)


def test_the_teachers_list_counts_the_members_who_have_finished_all_of_each_assignment(ada, bob, cy, league):
    year = League.objects.get()
    AssignmentFactory(league=year, puzzles=["gone"])
    AssignmentFactory(league=year, puzzles=["walk-up", "first-light"])
    AssignmentFactory(league=year, puzzles=["walk-up", "gone"])
    own = AssignmentFactory(league=year, game="logic", puzzles=["plus-1-7"], per_member=True)
    for player in (ada, bob, cy):
        player.win(WALK_UP)
        LogicResultFactory(player=player.user.player, puzzle=own.name_for("plus-1-7", bob.user.pk))
    bob.play("/tower/first-light", 2)
    cy.open("/tower/first-light")
    cy.push("hint")
    assert re.findall(r"(\d) of 2 finished", ada.open(f"{league}/assignments").text) == ["0", "1", "2", "1"]


def test_the_teachers_lists_query_count_is_flat(ada, league):
    def count_with(more):
        MembershipFactory.create_batch(more, league=year)
        AssignmentFactory.create_batch(more, league=year)
        AssignmentFactory.create_batch(more, league=year, game="logic", puzzles=["plus-1-7"], per_member=True)
        with CaptureQueriesContext(connection) as queries:
            ada.open(f"{league}/assignments")
        return len(queries)

    year = League.objects.get()
    count_with(0)  # reads the campaigns
    assert count_with(1) == count_with(3)


def finish_from_a_link(pupil):
    """Opens an address that is one press from the end of The Walk-Up, and presses once."""
    assert pupil.play(f"{WALK_UP}/55", 8).state == "won"


def test_a_finish_from_a_link_shows_no_presses_and_is_not_done(ada, bob, league, url):
    finish_from_a_link(bob)
    assert "0 of 1 done" in bob.page
    assert cells(ada, url)["Bob"] == ["from a link"]
    assert "0 of 2 pupils have finished" in ada.page
    assert sheet(ada, url)[1] == ["Bob", "", "0", "0", "0", "from a link", "0", "", "5", "no", ""]
    assert "0 of 2 finished" in ada.open(f"{league}/assignments")
    assert bob.open(url).table_rows == [["The Walk-Up", "from a link"]]
    assert ("Play that puzzle from its start" in bob.page, "0 of 1 done" in bob.open("/")) == (True, True)


def test_a_finish_from_a_link_lends_a_whole_run_neither_its_date_nor_its_score(ada, bob, league, url, clock):
    finish_from_a_link(bob)
    clock.shift(timedelta(1))
    bob.open(WALK_UP)
    bob.push("hint")
    bob.press(1, 1, *WALK_UP_PAR)
    assert sheet(ada, url)[1][5:] == ["late", "1", "7", "5", "yes", "2026-06-11 12:00"]
    assert "1 of 2 finished" in ada.open(f"{league}/assignments")


@pytest.mark.parametrize("field", ["title", "due"])
def test_a_form_that_was_opened_long_ago_changes_only_what_its_user_changed(ada, url, field):
    old, new = {"title": Assignment.objects.get().title, "due": TODAY}, {"title": "New", "due": TOMORROW}
    stale = ada.open(f"{url}/edit").hidden_fields | old
    ada.submit(f"{url}/edit", **new | {field: old[field]})
    ada.post(f"{url}/edit", **stale | {field: new[field]})
    assert [{"title": each.title, "due": each.due} for each in Assignment.objects.all()] == [new]
