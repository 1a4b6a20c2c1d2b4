from datetime import timedelta

from tests.factories import EntryFactory
from tests.playing import TODAY, WALK_UP, answer


def test_a_newcomer_sees_ways_in_and_no_zeros(guest):
    page = guest.open("/me")
    assert " 0 " not in page
    assert "Only dailies count as days played" in page
    guest.win(WALK_UP)
    assert "Campaign stars 3" in guest.open("/me")
    assert " 0 " not in guest.page


def test_it_shows_how_time_and_presses_over_par_have_moved(ada):
    for back, seconds, extra in ((9, 100, 6), (5, 120, 3), (2, 50, 2), (1, 30, 0)):
        day = TODAY - timedelta(back)
        presses, stars = len(answer(f"/tower/daily-{day}")) + extra, 2 if extra else 3
        EntryFactory(player=ada.user.player, day=day, seconds=seconds, presses=presses, stars=stars)
    EntryFactory(player=ada.user.player, seconds=999, voided=True)
    page = ada.open("/me")
    assert "Time: 0:40 lately, 1:50 before." in page
    assert "Over par: 1 lately, 4.5 before." in page
    assert [chart["aria-label"] for chart in page.having("role", "svg")] == [
        "Times, oldest first: 1:40, 2:00, 0:50, 0:30",
        "Presses over par, oldest first: +6, +3, +2, par",
    ]


def test_a_clock_that_was_left_running_does_not_flatten_the_chart(ada):
    for back, seconds in ((3, 30), (2, 60), (1, 36_000)):
        EntryFactory(player=ada.user.player, day=TODAY - timedelta(back), seconds=seconds)
    page = ada.open("/me")
    assert "over 4:00" in page
    assert 'd="M0 56L130 48L260 0"' in page.text
