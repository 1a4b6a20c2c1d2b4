"""Which lantern a hint names, and the flame that it gives as its reason."""

from core import gf2
from core.hints import Hint
from lanterns.puzzle.levels import PRIMES
from lanterns.puzzle.row import Row, name_flames, primes_in


def choose_lantern(row: Row, at: int) -> int:
    """Returns a wrongly lit lantern, or else one that pairs the flame with the fewest possible partners."""
    remaining = row.remaining(at)
    if wrongly_lit := remaining & at:
        return gf2.lowest(wrongly_lit)
    if not at:
        return gf2.lowest(remaining)
    return gf2.lowest(remaining & _having(row, _scarcest(row, at, gf2.combine(row.flames, at))))


def with_reason(row: Row, at: int, lantern: int, words: str) -> Hint:
    shared = row.flames[lantern] & gf2.combine(row.flames, at)
    if row.is_won(at ^ (1 << lantern)):
        return Hint(lantern, f"{words} That finishes it: nothing is unpaired but its {name_flames(shared)}.")
    if (at >> lantern) & 1:
        return Hint(lantern, f"{words} {_why_put_out(row, lantern, shared)}".strip())
    if not shared:
        return Hint(lantern, f"{words} Then pair its {name_flames(row.flames[lantern])}.")
    flame = _scarcest(row, at, shared)
    holders = _having(row, flame)
    if (holders & ~at).bit_count() == 1:
        reason = f"It is the only dark lantern that can pair the flame {PRIMES[flame]}."
    else:
        reason = f"The flame {PRIMES[flame]} needs a partner, and this one leads to a square."
    return Hint(lantern, f"{words} {reason}", because=holders & at)


def _why_put_out(row: Row, lantern: int, unpaired: int) -> str:
    for flame in gf2.bits(row.flames[lantern]):
        if _having(row, flame) == 1 << lantern:
            return f"No other lantern has the flame {PRIMES[flame]}, so it can never be paired."
    reasons = [f"Its flame {primes_in(unpaired)[-1]} is unpaired."] if unpaired else []
    if not any((chosen >> lantern) & 1 for chosen in row.square_sets if chosen.bit_count() == row.par):
        reasons.append("No smallest square set has it.")
    return " ".join(reasons)


def _having(row: Row, flame: int) -> int:
    return gf2.mask(lantern for lantern, flames in enumerate(row.flames) if (flames >> flame) & 1)


def _scarcest(row: Row, at: int, flames: int) -> int:
    return min(gf2.bits(flames), key=lambda flame: (_having(row, flame) & ~at).bit_count())
