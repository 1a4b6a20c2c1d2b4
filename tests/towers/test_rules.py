from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from hashlib import sha256
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import gf2
from towers.rules import formats
from towers.rules.editing import repairs
from towers.rules.formats import read_plan, write_plan
from towers.rules.generators import grow_daily, grow_random
from towers.rules.plan import Plan, PlanError, canonical_form
from towers.rules.reasoning import chase_table, chased, elimination
from towers.rules.tower import Tower, solve
from towers.rules.wiring import WIRINGS
from towers.scene.building import tower_stage
from towers.scene.looks import LOOKS

YEAR = [date(2026, 1, 1) + timedelta(days) for days in range(365)]
CLEARED = Plan((".....",) * 5, goal="dark")
CHASE_TABLE = chase_table(CLEARED)


def plans(marks, height, width):
    rows = st.integers(1, width).flatmap(
        lambda n: st.lists(st.text(marks, min_size=n, max_size=n), min_size=1, max_size=height)
    )
    return st.builds(Plan, rows.map(tuple), st.sampled_from(list(WIRINGS))).filter(lambda plan: plan.windows)


def flips(plan, switch, window):
    """The wirings once more, from their definitions."""
    down, across = (abs(a - b) for a, b in zip(switch, window, strict=True))
    return {
        "plus": down + across <= 1,
        "diagonal": down == across <= 1,
        "ring": max(down, across) <= 1,
        "knight": down == across == 0 or down * across == 2,
        "wrap": min(down, plan.height - down) + min(across, plan.width - across) <= 1,
        "rook": not down or not across,
    }[plan.wiring]


@given(plans("#.ox*", 3, 3))
def test_par_is_what_brute_force_finds(plan):
    marks = {(r, c): plan.rows[r][c] for r, c in plan.places}
    switches = [place for place, mark in marks.items() if mark in ".o"]
    sizes = [
        sum(chosen)
        for chosen in product((0, 1), repeat=len(switches))
        if all(
            ((mark in "o*") + sum(on and flips(plan, s, place) for s, on in zip(switches, chosen, strict=True))) % 2
            for place, mark in marks.items()
        )
    ]
    shortest = solve(plan)
    assert (shortest and shortest.length) == min(sizes, default=None)


@given(plans("#..", 8, 8))
def test_any_dark_tower_can_be_lit(plan):
    assert plan.pressed(plan.system.solve(plan.wrong)).lit == plan.everything


def test_dark_squares_have_their_published_pars():
    # OEIS A075464
    assert [Tower.of(Plan(("." * n,) * n)).par for n in range(1, 9)] == [1, 4, 5, 4, 15, 28, 33, 40]


def test_a_flip_id_need_not_be_symmetric():
    # Switch 0 flips both cells and switch 1 only its own. Cell 0 is dark.
    plan = read_plan("2x1:d,8")
    assert plan.reach == (0b11, 0b10)
    assert solve(plan).nearest() == 0b11


def test_where_one_press_would_finish_the_hint_is_that_press():
    tower = Tower.of(Plan(("....",) * 4))
    longest = max(gf2.walk(tower.shortest.nearest(), tower.plan.system.quiet_patterns), key=int.bit_count)
    assert longest.bit_count() > tower.par
    assert all(tower.remaining(longest ^ (1 << cell)) == 1 << cell for cell in gf2.bits(longest))


@cache
def dailies():
    return [grow_daily(day) for day in YEAR]


def test_a_year_of_dailies_is_short_varied_and_beyond_greed():
    towers = dailies()
    assert {tower.par for tower in towers} == {3, 4, 5, 6}
    assert {tower.plan.wiring for tower in towers} == set(WIRINGS)
    for tower in towers:
        at = 0
        for _ in range(tower.par):
            at ^= max(
                (1 << cell for cell in gf2.bits(tower.pressable)), key=lambda press: tower.lit(at ^ press).bit_count()
            )
        assert not tower.is_won(at)


def test_a_name_grows_the_same_tower_for_ever():
    towers = [*dailies(), *map(grow_random, [*range(200), 10**18 - 1])]
    assert all(tower.par >= 3 for tower in towers)
    assert sha256("".join(write_plan(tower.plan) for tower in towers).encode()).hexdigest()[:16] == "2f3e477c06f56dd2"


def test_a_code_stands_for_the_same_plan_for_ever():
    assert formats.decode("aejaoa6ld7dq") == Plan(("#.o", "x*."), "knight", "dark")


@given(plans("#.ox*", 8, 8))
def test_text_and_codes_give_the_plan_back(plan):
    assert read_plan(write_plan(plan)) == plan == formats.decode(formats.encode(plan))


@given(
    st.text("#.ox*01 ,;\n-:wiringoalplus", max_size=60)
    | st.from_regex(r"\d{1,2}x\d{1,2}:[0-9a-g]{0,24},[0-9a-f]{0,4}")
    | st.text()
)
def test_reading_a_board_raises_nothing_but_its_own_error(text):
    with suppress(PlanError):
        assert 1 <= read_plan(text).windows <= 64


@given(plans("#.ox*", 4, 4), st.integers(0, 30), st.text(max_size=3))
def test_a_damaged_code_is_refused(plan, place, junk):
    whole = formats.encode(plan)
    damaged = whole[:place] + junk + whole[place + 1 :]
    if damaged.lower() != whole:
        with pytest.raises(PlanError):
            formats.decode(damaged)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("...\n\n..", 3, "has 2 cells but the first has 3"),
        ("..\n.q", 2, "“q” is no cell"),
        ("wiring: star\n..", 1, "is no wiring"),
        ("." * 17, 1, "the most is 16"),
        (".........\n" * 8, 1, "72 windows"),
        ("##", 1, "no windows"),
    ],
)
def test_a_faulty_board_names_its_line_and_cause(text, line, cause):
    with pytest.raises(PlanError, match=cause) as caught:
        read_plan(text)
    assert caught.value.line == line


@given(plans("#.ox*", 4, 4).filter(lambda plan: solve(plan) is None))
def test_every_mend_gives_a_solvable_plan(plan):
    offers = list(repairs(plan))
    assert offers
    assert all(solve(mended) for _, mended in offers)


def test_turning_and_mirroring_keep_a_likeness_and_a_changed_window_does_not():
    plan = canonical_form(Plan(("o.#", "...")))
    assert plan == canonical_form(Plan(("#.o", "..."))) == canonical_form(Plan((".o", "..", ".#")))
    assert plan != canonical_form(Plan((".o#", "...")))


def test_elimination_on_paper_ends_at_the_solvers_answer():
    last = list(elimination(Plan(("...",) * 3)))[-1]
    assert last.equations == tuple((1 << switch) | (((0x155 >> switch) & 1) << 9) for switch in range(9))


@given(st.integers(0, 2**25 - 1))
def test_chasing_with_the_table_clears_any_solvable_board(presses):
    once = chased(CLEARED.pressed(presses))
    assert not chased(once.pressed(CHASE_TABLE.get(once.lit >> 20, 0))).lit


@pytest.mark.parametrize("look", LOOKS)
def test_lighting_a_window_only_recolours_shapes(look):
    stage = tower_stage(Plan(("#.x", "...")), look)
    dark, lit = stage.shapes(0), stage.shapes(31)
    assert [(s.kind, s.x, s.y, s.w, s.h) for s in dark] == [(s.kind, s.x, s.y, s.w, s.h) for s in lit]
    assert dark != lit
