"""Puzzles grown from a name: plain towers, logic towers that have exactly one grade, and the boards of Light Grid.

A name must grow the same puzzle for ever, and golden tests hold that. Add outlines and kinds, but never change one.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import count, islice

from core import gf2
from core.seeded_random import SeededRandom
from towers.rules.plan import DARK, LIT, WALL, Plan
from towers.rules.reasoning import undecidable
from towers.rules.tower import Grid, Tower, solve
from towers.rules.wiring import wiring_label

# Whether there is a window `row` floors below the top and `inset` columns from the nearer side.
OUTLINES: dict[str, Callable[[int, int, int, int], bool]] = {
    "block": lambda row, inset, height, width: True,
    "shoulders": lambda row, inset, height, width: inset > 0 or row >= height // 3,
    "steps": lambda row, inset, height, width: inset + row >= (width - 1) // 2,
    "twins": lambda row, inset, height, width: row >= height // 3 or inset < (width - 1) // 2,
    "gate": lambda row, inset, height, width: row < height - height // 3 or inset < (width - 1) // 2,
    "court": lambda row, inset, height, width: (
        min(row, height - 1 - row) < (height - 1) // 2 or inset < (width - 1) // 2
    ),
}


def lit_outline(name: str, height: int, width: int) -> tuple[str, ...]:
    has_window = OUTLINES[name]
    return tuple(
        "".join(LIT if has_window(row, min(c, width - 1 - c), height, width) else WALL for c in range(width))
        for row in range(height)
    )


@dataclass(frozen=True)
class Recipe:
    """A kind of plain tower. Each pair is a least and a most."""

    wirings: tuple[str, ...]
    outlines: tuple[str, ...]
    heights: tuple[int, int]
    widths: tuple[int, int]
    presses: tuple[int, int]
    jams: int = 0

    def towers(self, random: SeededRandom, tries: int | None = None) -> Iterator[Tower]:
        """Lit towers scrambled by pressable switches, which is why each one can be solved."""
        for _ in islice(count(), tries):
            rows = lit_outline(random.pick(self.outlines), random.between(*self.heights), random.between(*self.widths))
            plan = Plan(rows, random.pick(self.wirings))
            presses = min(random.between(*self.presses), plan.windows - self.jams)
            chosen = random.sample(range(plan.windows), self.jams + presses)
            plan = plan.pressed(gf2.mask(chosen[self.jams :]))
            if self.jams:
                plan = plan.with_jammed(gf2.mask(chosen[: self.jams]))
            if plan.wrong:
                yield Tower.of(plan)


_SHAPED = ("shoulders", "steps", "twins", "gate", "court")
ANY_OUTLINE = ("block", *_SHAPED)
_DAILY_PAR = range(3, 7)
# From Monday.
_DAILIES = (
    Recipe(("plus",), ("block", "shoulders"), (4, 5), (4, 4), (3, 4)),
    Recipe(("plus",), _SHAPED, (5, 6), (5, 5), (4, 5)),
    Recipe(("diagonal",), ANY_OUTLINE, (5, 6), (4, 5), (4, 5)),
    Recipe(("wrap",), ("block", "court"), (4, 5), (4, 5), (4, 5)),
    Recipe(("ring",), ANY_OUTLINE, (5, 6), (5, 6), (4, 6)),
    Recipe(("knight", "rook"), _SHAPED, (5, 5), (4, 5), (4, 5)),
    Recipe(("plus",), ANY_OUTLINE, (6, 7), (5, 6), (6, 6), jams=3),
)
_RANDOM = Recipe(
    ("plus", "plus", "plus", "diagonal", "ring", "knight", "wrap", "rook"), ANY_OUTLINE, (4, 7), (4, 6), (3, 9)
)


def grow_daily(day: date) -> Tower:
    towers = _DAILIES[day.weekday()].towers(SeededRandom(f"daily-{day.isoformat()}", "tower"))
    return next(tower for tower in towers if tower.par in _DAILY_PAR and not greedy_play_makes_par(tower))


def grow_random(number: int) -> Tower:
    return next(tower for tower in _RANDOM.towers(SeededRandom(f"random-{number}", "tower")) if tower.par >= 3)


def greedy_play_makes_par(tower: Tower) -> bool:
    """Whether always pressing the switch that lights most can finish in par, however ties are broken.

    "Most" is tried both ways: by the windows turned on, and by those less the windows turned off.
    """
    reaches = [tower.plan.reach[switch] for switch in gf2.bits(tower.pressable)]
    for penalty in (0, 1):
        states = {tower.plan.wrong}
        for _ in range(tower.par):
            states = {after for wrong in states for after in _greedy_moves(wrong, reaches, penalty)}
        if 0 in states:
            return True
    return False


def _greedy_moves(wrong: int, reaches: list[int], penalty: int) -> list[int]:
    gains = [(reach & wrong).bit_count() - penalty * (reach & ~wrong).bit_count() for reach in reaches]
    most = max(gains)
    return [wrong ^ reach for reach, gain in zip(reaches, gains, strict=True) if gain == most]


@dataclass(frozen=True)
class Kind:
    """A kind of logic tower."""

    wiring: str
    grade: int
    heights: tuple[int, int]
    widths: tuple[int, int]

    @property
    def name(self) -> str:
        return f"{self.wiring}-{self.grade}"

    @property
    def wiring_label(self) -> str:
        return wiring_label(self.wiring)


_LOGIC_TRIES = 200
# Rook has no grade 1: it would need most of the tower jammed.
KINDS = {
    kind.name: kind
    for kind in (
        Kind("plus", 1, (4, 6), (4, 5)),
        Kind("plus", 2, (5, 6), (4, 6)),
        Kind("plus", 3, (5, 7), (5, 6)),
        Kind("diagonal", 1, (4, 6), (4, 5)),
        Kind("diagonal", 2, (5, 6), (4, 6)),
        Kind("diagonal", 3, (5, 7), (5, 6)),
        Kind("wrap", 1, (4, 6), (4, 5)),
        Kind("wrap", 2, (5, 6), (4, 5)),
        Kind("wrap", 3, (5, 6), (5, 6)),
        Kind("ring", 1, (4, 6), (4, 5)),
        Kind("ring", 2, (5, 6), (4, 6)),
        Kind("ring", 3, (4, 7), (4, 7)),
        Kind("knight", 1, (4, 5), (4, 5)),
        Kind("knight", 2, (4, 6), (4, 5)),
        Kind("knight", 3, (5, 6), (5, 6)),
        Kind("rook", 2, (4, 5), (4, 5)),
        Kind("rook", 3, (4, 5), (4, 5)),
    )
}
# From Monday. The grade never falls, and within a grade the wirings grow harder to picture.
_LOGIC_DAILIES = (
    ("plus-1",),
    ("diagonal-1", "wrap-1", "knight-1"),
    ("plus-2",),
    ("diagonal-2", "ring-2"),
    ("wrap-2", "knight-2", "rook-2"),
    ("plus-3", "diagonal-3"),
    ("wrap-3", "ring-3", "knight-3", "rook-3"),
)


def daily_kind(day: date) -> Kind:
    return KINDS[SeededRandom(f"daily-{day.isoformat()}", "logic kind").pick(_LOGIC_DAILIES[day.weekday()])]


@lru_cache(maxsize=4)  # every board that is brought to be solved is compared with it
def grow_daily_logic(day: date) -> Tower:
    return grow_logic(daily_kind(day), f"daily-{day.isoformat()}")


def grow_logic(kind: Kind, name: str) -> Tower:
    """Jams an outline to the grade, and presses a third to a half of the working switches.

    It starts again if over two switches in five are jammed, or the tower is too easy. If every try fails, the answer is
    the kind's first tower, which golden tests prove.
    """
    plan = _first_good_plan(kind, name) or _first_good_plan(kind, f"{kind.name}-1")
    assert plan
    return Tower.of(plan)


def graded_towers(lit: Plan, grade: int, pars: tuple[int, int], random: SeededRandom, tries: int) -> Iterator[Tower]:
    """Yields towers of one outline, wiring and grade, as suggestions for a curator."""
    for _ in range(tries):
        if plan := _scrambled(jam_to_grade(lit, grade, random), grade, random.between(*pars), random):
            yield Tower.of(plan)


def jam_to_grade(lit: Plan, grade: int, random: SeededRandom) -> Plan:
    """Jams enough switches for deductions of that depth to decide the rest, and none that could be freed."""
    jams, stuck = [], undecidable(lit, lit.everything, grade)
    while stuck:
        jams.append(random.pick(list(gf2.bits(stuck))))
        stuck = undecidable(lit, stuck ^ (1 << jams[-1]), grade)
    working = lit.everything ^ gf2.mask(jams)
    # One pass is enough: a jam that is needed stays needed as others are freed.
    for jam in jams:
        if not undecidable(lit, working | (1 << jam), grade):
            working |= 1 << jam
    return lit.with_jammed(lit.everything ^ working)


def _first_good_plan(kind: Kind, name: str) -> Plan | None:
    random = SeededRandom(name, "logic")
    for _ in range(_LOGIC_TRIES):
        rows = lit_outline(random.pick(ANY_OUTLINE), random.between(*kind.heights), random.between(*kind.widths))
        lit = jam_to_grade(Plan(rows, kind.wiring), kind.grade, random)
        working = lit.pressable.bit_count()
        if 5 * working < 3 * lit.windows:
            continue
        if plan := _scrambled(lit, kind.grade, random.between(max(3, (working + 2) // 3), working // 2), random):
            return plan
    return None


def _scrambled(lit: Plan, grade: int, par: int, random: SeededRandom) -> Plan | None:
    """Presses `par` switches. Returns None if shallower deductions could find them all, which is too easy."""
    presses = gf2.mask(random.sample(list(gf2.bits(lit.pressable)), min(par, lit.pressable.bit_count())))
    return lit.pressed(presses) if presses & undecidable(lit, lit.pressable, grade - 1) else None


# Light Grid has a square board, the plain wiring, and every lamp to be put out.
SIZES = range(3, 8)
# Random presses per unit of side. Hard has none: it draws from all solvable boards alike.
DIFFICULTIES = {"easy": 1, "normal": 2, "hard": None}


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
