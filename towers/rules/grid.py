"""Light Grid: a square board, the plain wiring, and every lamp to be put out."""

from dataclasses import dataclass

from core import gf2
from core.seeded_random import SeededRandom
from towers.rules.plan import DARK, Plan
from towers.rules.tower import Tower, solve

SIZES = range(3, 8)
# Random presses per unit of side. Hard has none: it draws from all solvable boards alike.
DIFFICULTIES = {"easy": 1, "normal": 2, "hard": None}


@dataclass(frozen=True, eq=False)
class Grid(Tower):
    def remaining(self, position: int) -> int:
        """A shortest set of presses from this board, whatever led to it.

        Ties go to the smaller number, an order that survives taking a cell out of each tied set. So
        pressing a marked cell leaves the other marks where they were.
        """
        system = self.plan.system
        solutions = gf2.walk(system.reduce(self.wrong(position))[0], system.quiet_patterns)
        return min(solutions, key=lambda presses: (presses.bit_count(), presses))


def cleared(size: int) -> Plan:
    return Plan((DARK * size,) * size, goal="dark")


def deal_grid(size: int, difficulty: str, seed: int) -> Grid:
    random = SeededRandom(f"{size}-{difficulty}-{seed}", "grid")
    per_side = DIFFICULTIES[difficulty]
    while True:
        if per_side is None:
            # Every solvable board comes from equally many sets of presses, so uniform presses give uniform boards.
            presses = random.below(1 << (size * size))
        else:
            presses = 0
            for _ in range(per_side * size):
                presses ^= 1 << random.below(size * size)
        plan = cleared(size).pressed(presses)
        shortest = solve(plan)
        if shortest and shortest.length >= (2 if per_side else 1):
            return Grid(plan, shortest)
