import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import gf2
from towers.rules.shortest import Budget, TooCostlyError, find_shortest, lightest_by_search, lightest_by_walk

systems = st.lists(st.integers(0, 127), min_size=1, max_size=9)


@given(systems, st.integers(0, 127), st.integers(0, 511))
def test_the_solver_agrees_with_trying_every_set(effects, target, usable):
    usable &= (1 << len(effects)) - 1
    sets = [each for each in range(1 << len(effects)) if not each & ~usable and gf2.combine(effects, each) == target]
    system = gf2.eliminate(effects, usable)
    shortest = find_shortest(system, target)
    if sets:
        assert sorted(gf2.walk(system.solve(target), system.quiet_patterns)) == sets
        assert shortest.nearest() == min(sets, key=lambda each: (each.bit_count(), each))
    else:
        proof = system.obstruction(target)
        assert shortest is None
        assert (proof & target).bit_count() % 2 == 1
        assert all((proof & effects[switch]).bit_count() % 2 == 0 for switch in gf2.bits(usable))


@pytest.mark.parametrize("seed", range(40))
def test_at_high_nullity_par_and_the_nearest_solution_are_those_of_the_walk(seed):
    rng = random.Random(seed)
    windows = rng.randint(4, 12)
    # Sparse switches make twins and independent parts.
    effects = [gf2.mask(rng.sample(range(windows), rng.randint(1, 4))) for _ in range(windows + rng.randint(10, 13))]
    target, position = (gf2.combine(effects, rng.getrandbits(len(effects))), rng.getrandbits(len(effects)))
    system = gf2.eliminate(effects)
    solutions = list(gf2.walk(system.solve(target), system.quiet_patterns))
    best = min((each.bit_count(), (each ^ position).bit_count()) for each in solutions)
    nearest = find_shortest(system, target).nearest(position)
    assert gf2.combine(effects, nearest) == target
    assert (nearest.bit_count(), (nearest ^ position).bit_count()) == best


@given(st.lists(st.integers(1, 2**14 - 1), min_size=16, max_size=24), st.integers(0, 2**16 - 1))
def test_information_sets_find_every_lightest_vector_that_the_walk_does(effects, start):
    basis = gf2.eliminate(effects).quiet_patterns[:10]
    found = lightest_by_search(start, basis, Budget(10**7))
    assert found == set(lightest_by_walk(start, basis))


def test_past_its_bound_the_search_refuses_and_does_not_guess():
    rng = random.Random(1)
    system = gf2.eliminate([rng.getrandbits(32) for _ in range(64)])
    with pytest.raises(TooCostlyError):
        find_shortest(system, rng.getrandbits(32), steps=50)
