"""Gauss-Jordan elimination: done once for a set of switches, then reused for any target."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.gf2.bits import bits


class Pivot(NamedTuple):
    """Pressing `presses` flips `effect`, which holds `bit` and no other pivot's bit."""

    bit: int
    effect: int
    presses: int


@dataclass(frozen=True, slots=True)
class System:
    effects: tuple[int, ...]
    usable: int
    pivots: tuple[Pivot, ...]
    quiet_patterns: tuple[int, ...]

    @property
    def rank(self) -> int:
        return len(self.pivots)

    @property
    def nullity(self) -> int:
        return len(self.quiet_patterns)

    def reduce(self, target: int) -> tuple[int, int]:
        """Presses that put every pivot's bit right, and what is left wrong after them."""
        presses = 0
        for bit, effect, switches in self.pivots:
            if target & bit:
                target ^= effect
                presses ^= switches
        return presses, target

    def solve(self, target: int) -> int | None:
        """One set of switches whose effects add up to `target`."""
        presses, left = self.reduce(target)
        return None if left else presses

    def obstruction(self, target: int) -> int | None:
        """Proof that there is no solution: a set that every switch meets evenly and `target` oddly.

        Take a bit that is left wrong, with the bit of each pivot whose effect holds it. A pivot's effect
        meets that set twice or not at all, and every switch is a sum of pivots.
        """
        proofs = [
            (1 << stuck) | sum(pivot.bit for pivot in self.pivots if (pivot.effect >> stuck) & 1)
            for stuck in bits(self.reduce(target)[1])
        ]
        return min(proofs, key=int.bit_count, default=None)


def eliminate(effects: Sequence[int], usable: int | None = None) -> System:
    """`effects[i]` is what switch `i` flips. Nothing assumes that the matrix is square or symmetric."""
    if usable is None:
        usable = (1 << len(effects)) - 1
    rows: list[list[int]] = []
    quiet = []
    for switch in bits(usable):
        effect, presses = effects[switch], 1 << switch
        for row in rows:
            if effect & row[0]:
                effect ^= row[1]
                presses ^= row[2]
        if not effect:
            quiet.append(presses)
            continue
        bit = effect & -effect
        for row in rows:
            if row[1] & bit:
                row[1] ^= effect
                row[2] ^= presses
        rows.append([bit, effect, presses])
    return System(tuple(effects), usable, tuple(Pivot(*row) for row in rows), tuple(quiet))
