"""When a POST counts as a repeat. tests/operations/test_double_taps.py sends every form twice to the real server."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.factories import SQUARE
from tests.playing import WALK_UP


@pytest.fixture
def form(guest):
    return guest.open("/albums/new").hidden_fields | {"commands": SQUARE}


def albums(player):
    return len(player.data()["albums"])


def test_a_script_that_sends_no_id_is_acted_on_every_time(guest, form):
    del form["submission"]
    assert len({guest.post("/albums/new", **form).url for _ in range(2)}) == albums(guest) == 2


def test_a_form_that_is_changed_after_back_is_a_new_one(guest, form):
    for title in ("One", "Two"):
        guest.post("/albums/new", **form | {"title": title})
    assert albums(guest) == 2


@pytest.mark.parametrize(("second", "saved"), [(SQUARE, 1), (SQUARE.replace("One", "Two"), 2)])
def test_an_upload_is_compared_too(guest, form, second, saved):
    for text in (SQUARE, second):
        guest.post("/albums/new", file=SimpleUploadedFile("a.txt", text.encode()), **form)
    assert albums(guest) == saved


def test_an_answer_is_not_repeated_after_a_later_form_has_undone_it(guest, form):
    guest.submit(guest.post("/albums/new", **form).url + "/delete")
    assert (guest.post("/albums/new", **form).status, albums(guest)) == (200, 1)


def test_an_answer_is_kept_for_ten_minutes(guest, form, clock):
    first = guest.post("/albums/new", **form).url
    clock.shift(590)
    assert guest.post("/albums/new", **form).url == first
    clock.shift(20)
    assert guest.post("/albums/new", **form).url != first


def test_a_refused_form_can_be_sent_again(guest, form, settings):
    settings.NEW_ALBUMS_PER_HOUR = 0
    assert guest.post("/albums/new", **form).status == 429
    settings.NEW_ALBUMS_PER_HOUR = 1
    assert (guest.post("/albums/new", **form).status, albums(guest)) == (200, 1)


def test_a_preview_stores_nothing(guest, form, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert guest.post("/albums/new", preview="1", **form).status == 200


def test_a_hint_at_another_point_of_the_run_is_counted(guest):
    guest.open(WALK_UP)
    guest.push("hint")
    guest.press(1)
    guest.push("hint")
    assert guest.results()["walk-up"]["hints"] == 2


def test_a_second_tap_on_hint_counts_once(guest):
    url = guest.open(WALK_UP).action("hint")
    assert guest.post(url).marked("data-hint") == guest.post(url).marked("data-hint") != []
    assert guest.results()["walk-up"]["hints"] == 1


def test_a_hint_that_is_asked_for_again_after_a_restart_counts_against_its_new_run(guest):
    url = guest.open(WALK_UP).action("hint")
    guest.post(url)
    guest.push("restart")
    assert guest.post(url).hints == 1
