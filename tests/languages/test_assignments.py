from datetime import timedelta

import pytest
from django.utils import timezone

from assignments.models import Assignment, Start
from leagues.models import League
from tests.factories import AssignmentFactory, LeagueFactory, PackTowerFactory
from tests.languages.pseudo import plain_words, ringed, speaking
from tests.playing import TODAY

NAMES = "Ada Bob Year Monday Work in pairs"


@pytest.fixture
def bob(new_player):
    return new_player("Bob")


@pytest.fixture
def year(ada, bob):
    return LeagueFactory(owner=ada.user, name="Year 9", members=[bob.user])


@pytest.fixture
def assign(ada, year):
    return lambda what, **more: ada.submit(f"{year.get_absolute_url()}/assignments", what=what, due=TODAY, **more)


def test_a_class_reads_its_assignments_in_each_ones_language(pseudo, ada, bob, year, assign):
    chosen = ["lesson:squares", "street:first-light", "grid:3-easy", "logic:plus-1", "lanterns:0"]
    assign(chosen, title="Monday", note="Work in pairs.", count=1, per_member="on")
    url, first = year.get_absolute_url(), Assignment.objects.get(number=2)
    first.extensions.create(user=bob.user, deadline=first.deadline + timedelta(hours=30))
    began = timezone.now() - timedelta(minutes=10)
    Assignment.objects.update(made=began)
    Start.objects.create(assignment=first, member=bob.user.memberships.get(), puzzle="first-light", when=began)
    teachers = ["assignments", "live", "live?projector=1&paused=1", "time-zone", "assignments/2"]
    teachers += [f"assignments/2/{page}" for page in ("edit", "delete", "extensions")]
    pages = [(ada, f"{url}/{page}") for page in teachers] + [(bob, f"{url}/assignments{n}") for n in ("", "/1")]
    for player, path in pages:
        assert "ⓔ" not in speaking("en", player).open(path)
        page = speaking(pseudo, player).open(path)
        assert plain_words(page, but=f"{NAMES} testserver") == set(), path
        assert "ⓔ" not in speaking("en", player).open(path)


@pytest.mark.parametrize("what", ["lesson:first-steps", "grid:3-easy", "lanterns:0"])
def test_worksheets_and_answers_are_translated(pseudo, ada, year, assign, what):
    assign(what, count=1, per_member="on" if what == "grid:3-easy" else "")
    League.objects.update(language=pseudo)
    for sheet in ("worksheet", "answers"):
        page = speaking(pseudo, ada).open(f"{year.get_absolute_url()}/assignments/1/{sheet}")
        assert plain_words(page, but=NAMES) == set()


def test_refusals_and_the_teachers_page_are_translated(pseudo, ada, assign):
    speaking(pseudo, ada)
    for page in (assign([]), assign("lesson:0"), assign("0"), assign("campaign:city", per_member="on")):
        assert plain_words(page, but=NAMES) == set()
    assert plain_words(speaking(pseudo).open("/teachers")) == set()


def test_a_title_that_somebody_wrote_stays_as_it_is(pseudo, ada, bob, year, assign):
    assign("lesson:first-steps", title="First steps")
    assign(PackTowerFactory(pack__title="Wick Lane").pack.get_absolute_url())
    AssignmentFactory(league=year, title="3 grids: 4×4, hard", game="grid", puzzles=["4-hard-1"])
    page = speaking(pseudo, bob).open(f"{year.get_absolute_url()}/assignments")
    assert all(title in page for title in ("First steps", "Wick Lane", "3 grids: 4×4, hard"))


def test_a_sites_title_is_stored_in_english_until_a_teacher_changes_it(pseudo, ada, year, assign):
    speaking(pseudo, ada)
    assign("lesson:first-steps")
    edit, stored = f"{year.get_absolute_url()}/assignments/1/edit", Assignment.objects.values_list("title", "note")
    before = stored.get()
    assert (before[0], before[1][:11]) == ("First steps", "Light every")
    shown = {"title": ringed(before[0]), "note": ringed(before[1]), "due": TODAY}
    assert ringed("The assignment is saved.") in ada.submit(edit, **shown)
    assert stored.get() == before
    assert "My First steps" in ada.submit(edit, **shown | {"title": "My First steps"})


def test_spreadsheets_are_the_same_in_every_language(pseudo, ada, year, assign):
    speaking(pseudo, ada)
    assign(["street:first-light", "grid:3-easy"])
    for name in ("assignments/1.csv", "assignments/2.csv", "gradebook.csv"):
        path = f"{year.get_absolute_url()}/{name}"
        assert speaking(pseudo, ada).client.get(path).content == speaking("en", ada).client.get(path).content
    assert Assignment.objects.get(number=2).title == "5 grids (3×3, easy)"


def test_the_next_step_follows_a_change_of_language_in_the_middle_of_a_puzzle(pseudo, bob, assign):
    assign("lesson:first-steps")
    moved = bob.play("/begin", 0)
    assert "Light every window. Read the tip" in moved
    assert ringed("Light every window. Read the tip") in speaking(pseudo, bob).open(moved.url)
