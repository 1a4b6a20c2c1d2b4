"""Every sentence that a lantern's hint can say, held to plain arithmetic."""

import random
import re
from itertools import combinations
from math import isqrt, prod

from core import gf2
from core.play.run import Run
from lanterns.game import LANTERNS, RowDeal
from lanterns.rules import LEVELS, PRIMES, deal_row


def flames(number):
    return {prime for prime in PRIMES if max(n for n in range(80) if number % prime**n == 0) % 2}


def is_square(numbers):
    return bool(numbers) and isqrt(prod(numbers)) ** 2 == prod(numbers)


def claims(row, squares, lit, number, named):
    """Whether each kind of sentence is true, where `named` are the flames in it."""
    unpaired, dark = flames(prod(lit)), set(row.numbers) - lit
    own, smallest = flames(number), [chosen for chosen in squares if len(chosen) == len(squares[0])]
    holders = {each for each in row.numbers if named & flames(each)}
    return {
        "That finishes it: nothing is unpaired but its N.": is_square(lit ^ {number}) and named == unpaired == own,
        "Then pair its N.": not lit and named == own,
        "It is the only dark lantern that can pair the N.": named <= unpaired and holders & dark == {number},
        "The N needs a partner, and this one leads to a square.": (
            named <= unpaired & own and any(lit | {number} <= chosen for chosen in squares)
        ),
        "No other lantern has the N, so it can never be paired.": holders == {number},
        "Its N is unpaired.": number in lit and named <= unpaired & own,
        "No smallest square set has it.": not any(number in chosen for chosen in smallest),
    }


def test_each_sentence_is_true_and_following_hints_finishes():
    rng, seen = random.Random(1), set()
    for level, serial in ((level, serial) for level in range(5) for serial in range(8)):
        row = deal_row(f"row-{level}-{serial}", LEVELS[level])
        deal = RowDeal(puzzle=row, name="", path="", title="", level=level)
        squares = [set(each) for size in range(14) for each in combinations(row.numbers, size) if is_square(each)]
        at = gf2.mask(rng.sample(range(len(row.numbers)), serial % 5))
        for _ in row.numbers:
            if not is_square(lit := set(row.chosen(at))):
                hint = LANTERNS.explain_hint(deal, LANTERNS.give_hint(deal, Run.starting_at(at)))
                number = row.numbers[hint.cell]
                first, *reasons = re.split(r"(?<=\.) ", hint.words)
                assert first == f"Hint: {'put out' if number in lit else 'light'} {number}."
                for reason in reasons:
                    named = set(map(int, re.findall(r"\d+", reason)))
                    kind = re.sub(r"flames? \d+(, \d+)*( and \d+)?", "N", reason)
                    assert claims(row, squares, lit, number, named)[kind], hint.words
                    assert not hint.because or set(row.chosen(hint.because)) == {n for n in lit if named & flames(n)}
                    seen.add(kind)
                at ^= 1 << hint.cell
        assert is_square(row.chosen(at))
    assert seen == set(claims(row, squares, set(), number, set()))
