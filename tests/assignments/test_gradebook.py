import csv
import io
from datetime import UTC, date, datetime

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from assignments import exports
from assignments.models import Extension
from assignments.views import progress as views
from core.accounts.models import User
from core.guards.models import RateLimit
from leagues.models import League, Membership
from tests.factories import AssignmentFactory, MembershipFactory, PackTowerFactory, TowerResultFactory
from tests.playing import WALK_UP, WALK_UP_PAR, answer

LOS_ANGELES = "America/Los_Angeles"


@pytest.fixture
def year(league):
    return League.objects.get()


def read_csv(teacher, path):
    return list(csv.reader(io.StringIO(teacher.open(path).body.decode("utf-8-sig"))))


def read_xlsx(teacher, league):
    return openpyxl.load_workbook(io.BytesIO(teacher.open(f"{league}/gradebook.xlsx").body)).active


def gradebook(teacher, league):
    return read_csv(teacher, f"{league}/gradebook.csv")


def test_it_has_totals_and_then_each_assignment_under_its_own_number(ada, bob, cy, league, year):
    for puzzles in (["walk-up"], ["walk-up", "first-light"]):
        AssignmentFactory(league=year, title="Homework", puzzles=puzzles)
    bob.win(WALK_UP, detour=(1, 1))
    cy.open(WALK_UP)
    cy.push("hint")
    head, *rows = gradebook(ada, league)
    columns = ["status", "done", "out of", "on time", "stars", "used help", "finished (UTC)", "due (UTC)"]
    assert head[:7] == ["Name", "Label", *(f"Total {column}" for column in columns[1:6])]
    assert head[7:] == [f"{number}. Homework: {column}" for number in (1, 2) for column in columns]
    assert [",".join(row) for row in rows] == [
        "Bob,,2,3,2,4,0,on time,1,1,1,2,0,2026-06-10 12:00,2026-06-10 23:59,not finished,1,2,1,2,0,,2026-06-10 23:59",
        "Cyril,,0,3,0,0,2,not finished,0,1,0,0,1,,2026-06-10 23:59,not finished,0,2,0,0,1,,2026-06-10 23:59",
    ]


def test_times_are_the_classs_across_a_clock_change_and_an_extension_counts(ada, bob, cy, league, year):
    League.objects.update(time_zone=LOS_ANGELES)
    assignment = AssignmentFactory(league=League.objects.get(), due=date(2026, 10, 31))
    member = Membership.objects.get(user=cy.user)
    Extension.objects.create(assignment=assignment, user=member.user, deadline=datetime(2026, 11, 3, 8, tzinfo=UTC))
    for pupil in (bob, cy):
        TowerResultFactory(player=pupil.user.player, finished=datetime(2026, 11, 3, 7, 59, 59, tzinfo=UTC))
    head, *rows = gradebook(ada, league)
    assert head[-2:] == [f"1. {assignment}: {column} ({LOS_ANGELES})" for column in ("finished", "due")]
    assert [[row[7], *row[-2:]] for row in rows] == [
        ["late", "2026-11-02 23:59", "2026-10-31 23:59"],
        ["on time", "2026-11-02 23:59", "2026-11-02 23:59"],
    ]
    head, *rows = read_csv(ada, f"{assignment.get_absolute_url()}.csv")
    assert head[-1] == f"1. The Walk-Up: first finished ({LOS_ANGELES})"
    assert [(row[5], row[-1]) for row in rows] == [("late", "2026-11-02 23:59"), ("on time", "2026-11-02 23:59")]


def test_the_workbook_holds_the_same_table_with_real_numbers_and_times(ada, bob, league, year):
    AssignmentFactory(league=year)
    bob.play(WALK_UP, *WALK_UP_PAR)
    sheet = read_xlsx(ada, league)
    head, bobs, _ = sheet.values
    assert list(head) == gradebook(ada, league)[0]
    assert bobs[:13] == ("Bob", None, 1, 1, 1, 3, 0, "on time", 1, 1, 1, 3, 0)
    assert [each.isoformat() for each in bobs[13:]] == ["2026-06-10T12:00:00", "2026-06-10T23:59:00"]
    assert sheet.freeze_panes == "C2"
    assert sheet.column_dimensions["N"].width > len("2026-06-10 12:00")  # or Excel shows ####


def test_what_was_typed_stays_text_in_the_workbook_and_is_never_a_formula_in_the_csv(ada, league, year):
    typed = ["007", "1E5", "3/4", "=1+1", "{=1}", "+44", "TRUE", "https://example.org/", "1-2", "<r>&</r>", "李, Zoë"]
    for text in typed:
        MembershipFactory(league=year, label=text)
    AssignmentFactory(league=year, title="=1;=2")
    sheet = read_xlsx(ada, league)
    labels = [cell for cell in sheet["B"][1:] if cell.value]
    assert {(cell.value, cell.data_type, cell.hyperlink) for cell in labels} == {(text, "s", None) for text in typed}
    assert sheet["H1"].value == "1. =1;=2: status"
    assert {row[1] for row in gradebook(ada, league)} - set(typed) == {"Label", "", "'=1+1", "'+44"}


def test_rows_are_those_who_are_taught_as_a_register_has_them(ada, bob, cy, league, year):
    Membership.objects.filter(user=cy.user).update(teaches=True)
    MembershipFactory(league=year, user__username="Zebra", user__pupil_name="Álvarez")
    MembershipFactory(league=year, user__username="Ant", label="Zimmer")
    MembershipFactory(league=year, user__is_active=False)
    url = AssignmentFactory(league=year).get_absolute_url()
    for path in (f"{league}/gradebook.csv", f"{url}.csv"):
        assert [row[:2] for row in read_csv(cy, path)[1:]] == [["Álvarez", "Álvarez"], ["Bob", ""], ["Ant", "Zimmer"]]
    assert [bob.open(f"{league}/gradebook.{suffix}").status for suffix in ("csv", "xlsx")] == [404, 404]


def test_it_opens_with_no_assignments_and_with_no_pupils(ada, league, year):
    assert list(read_xlsx(ada, league).values)[1] == ("Bob", None, 0, 0, 0, 0, 0)
    AssignmentFactory(league=year)
    User.objects.exclude(pk=ada.user.pk).delete()
    assert (len(gradebook(ada, league)), read_xlsx(ada, league).max_row) == (1, 1)


def test_a_hidden_pack_counts_against_nobody(assign, ada, league):
    pack = PackTowerFactory().pack
    assign(pack.get_absolute_url())
    pack.hide()
    assert gradebook(ada, league)[1][2:10] == ["0", "0", "0", "0", "0", "nothing to play", "0", "0"]


def test_each_member_is_marked_on_their_own_puzzles(assign, ada, bob, cy, league):
    assign("grid:3-easy", count=1, per_member="on")
    path = f"/grid/{bob.data()['assignments'][0]['puzzles'][0]}"
    for pupil in (bob, cy):
        pupil.play(path, *answer(path))
    assert [row[7] for row in gradebook(ada, league)[1:]] == ["on time", "not finished"]


def test_more_members_and_assignments_take_no_more_queries(ada, league, year):
    def count():
        AssignmentFactory(league=year)
        AssignmentFactory(league=year, game="grid", puzzles=["3-easy-1"], per_member=True)
        MembershipFactory.create_batch(2, league=year)
        with CaptureQueriesContext(connection) as queries:
            gradebook(ada, league)
        return len(queries)

    assert count() >= count()


def test_a_large_one_reads_the_same_in_batches_and_is_limited(ada, bob, league, year, monkeypatch):
    for puzzles in (["walk-up"], ["mill"], ["mill", "walk-up", "first-light"], ["walk-up"]):
        AssignmentFactory(league=year, puzzles=puzzles)
    bob.win(WALK_UP)
    monkeypatch.setattr(views, "LARGE_GRADEBOOKS", RateLimit("large-gradebooks", "large gradebooks", 1))
    whole = gradebook(ada, league)
    monkeypatch.setattr(exports, "OUTCOMES_AT_ONCE", 4)
    monkeypatch.setattr(views, "LARGE_GRADEBOOK", 4)
    assert gradebook(ada, league) == whole
    assert ada.open(f"{league}/gradebook.xlsx").status == 429
