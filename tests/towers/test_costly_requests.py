"""Whatever a stranger can make slow is counted, and leaves the worker a thread to play on."""

import random
import tracemalloc
from contextlib import ExitStack
from dataclasses import replace

import pytest

from core.operations.server import THREADS
from tests.playing import writes
from towers import solving
from towers.rules.formats import write_matrix
from towers.rules.plan import CUSTOM, Plan
from towers.rules.tower import solve
from towers.solver import pasting, sheets

DENSE_WIRES = sheets.pack(write_matrix([(2 << n) - 1 for n in range(484)]))


def boards(count, rows, columns, states=2, between=" ", seed=0):
    rng = random.Random(seed)

    def row():
        return between.join(str(rng.randrange(states)) for _ in range(columns))

    return "\n\n".join("\n".join(row() for _ in range(rows)) for _ in range(count))


@pytest.fixture
def allowance_spent(monkeypatch):
    monkeypatch.setattr(solving, "COSTLY_SOLVES", replace(solving.COSTLY_SOLVES, most=0))
    monkeypatch.setattr(pasting, "LONG_TEXTS", replace(pasting.LONG_TEXTS, most=0))
    monkeypatch.setattr(solving, "_costly_cache", {})


@pytest.mark.parametrize("text", [boards(200, 19, 8), "a\n" * 3900], ids=["many boards", "many lines"])
def test_a_long_text_is_counted_and_past_the_limit_comes_back_whole(guest, allowance_spent, text):
    page = guest.post("/solver?states=6", text=text)
    assert (page.status, "retry-after" in page.headers) == (429, True)
    assert "too many long texts from your network" in page
    assert text in page.text


@pytest.mark.parametrize(
    "query",
    [
        "?rows=32&columns=32&states=6&goal=same&wiring=knight",
        f"?board={'.'.join(['0' * 22] * 22)}&wiring=custom&wires={DENSE_WIRES}",
        "/list?size=200&switches=200",
    ],
    ids=["six goals", "dense wires", "a long list"],
)
def test_a_board_whose_equations_are_slow_is_counted_even_with_no_search(guest, allowance_spent, query):
    page = guest.open(f"/solver{query}")
    assert (page.status, "too many hard boards" in page) == (429, True)


def test_a_class_that_pastes_and_taps_ordinary_boards_is_never_counted(guest, django_assert_max_num_queries):
    texts = [boards(1, 5, 5), boards(50, 5, 5), boards(1, 40, 40, between=", "), f"states: 6\n{boards(1, 32, 32, 6)}"]
    with django_assert_max_num_queries(50) as queries:
        pages = [guest.post("/solver", text=text) for text in texts]
        pages.append(guest.open("/solver?rows=10&columns=10&states=6&goal=same&paint=1-1.2-2"))
    assert {page.status for page in pages} == {200}
    assert not writes(queries)


def test_while_its_places_are_taken_a_worker_refuses_costly_work_uncounted_and_does_the_rest(guest, monkeypatch):
    monkeypatch.setattr(pasting, "LONG_TEXTS", replace(pasting.LONG_TEXTS, most=1))
    text = boards(200, 5, 5)
    with ExitStack() as taken:
        for _ in range(solving.PLACES):
            taken.enter_context(solving._places)
        page = guest.post("/solver", text=text)
        assert (page.status, "The solver is busy" in page, text in page.text) == (429, True, True)
        assert guest.post("/solver", text="010\n111\n010").status == 200
    assert "holds 200 boards" in guest.post("/solver", text=text)


def test_costly_work_cannot_take_all_of_a_workers_threads():
    assert solving.PLACES < THREADS


def test_a_tower_with_thousands_of_shortest_solutions_is_small_to_keep():
    # Fourteen sets of four switches, in each of which either pair does the same. A useless switch joins them all.
    wires = [flips << (3 * each) for each in range(14) for flips in (1, 2, 4, 7)]
    plan = Plan(("o" * 8,) * 8, CUSTOM, "lit", (*wires, int("101" * 14, 2), *[0] * 7)).pressed(int("0011" * 14, 2))
    tracemalloc.start()
    try:
        shortest = solve(plan)
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (shortest.length, max(map(len, shortest.parts))) == (28, 1 << 14)
    assert kept < 200_000
