"""A tower is a plan that has been solved, and so can be played and can give hints."""

from dataclasses import dataclass
from functools import cached_property

from core import gf2
from core.hints import Hint, choose_way
from towers.rules.plan import Plan, PlanError
from towers.rules.reasoning import Deduction, next_deduction

# The nearer a finish, the cheaper it is to find, so a search that passes this has missed no close one.
HINT_STEPS = 4 * gf2.FREE_STEPS


def solve(plan: Plan, steps: int = gf2.MAX_STEPS) -> gf2.Shortest | None:
    return gf2.shortest(plan.system, plan.wrong, steps)


@dataclass(frozen=True, eq=False)
class Tower:
    plan: Plan
    shortest: gf2.Shortest

    @classmethod
    def of(cls, plan: Plan) -> "Tower":
        try:
            return cls.solved(plan, solve(plan))
        except gf2.TooCostlyError as error:
            raise PlanError(f"par cannot be worked out: {error}") from None

    @classmethod
    def solved(cls, plan: Plan, shortest: gf2.Shortest | None) -> "Tower":
        if shortest is None:
            raise PlanError(f"no set of switches makes every window {plan.goal}, so it cannot be solved")
        if not plan.wrong:
            raise PlanError(f"every window is already {plan.goal}, so there is nothing to play")
        return cls(plan, shortest)

    @property
    def pressable(self) -> int:
        return self.plan.pressable

    @cached_property
    def par(self) -> int:
        return self.shortest.length

    @property
    def solutions(self) -> int:
        return 1 << self.plan.system.nullity

    def lit(self, position: int) -> int:
        return self.plan.lit ^ gf2.combine(self.plan.reach, position)

    def wrong(self, position: int) -> int:
        return self.plan.wrong ^ gf2.combine(self.plan.reach, position)

    def is_won(self, position: int) -> bool:
        return not self.wrong(position)

    def remaining(self, position: int) -> int:
        """The switches between here and the nearest par solution, or a much nearer finish."""
        to_par = self.shortest.nearest(position) ^ position
        try:
            finishes = gf2.shortest(self.plan.system, self.wrong(position), HINT_STEPS)
        except gf2.TooCostlyError:
            return to_par
        assert finishes  # presses never make a tower unsolvable
        return choose_way(to_par, finishes.nearest())


@dataclass(frozen=True, eq=False)
class Grid(Tower):
    """A board of Light Grid."""

    def remaining(self, position: int) -> int:
        """A shortest set of presses from this board, whatever led to it.

        Ties go to the smaller number, an order that survives taking a cell out of each tied set. So
        pressing a marked cell leaves the other marks where they were.
        """
        system = self.plan.system
        solutions = gf2.walk(system.reduce(self.wrong(position))[0], system.quiet_patterns)
        return min(solutions, key=lambda presses: (presses.bit_count(), presses))


_NUMBERS = ("none", "one", "two", "all three")


def reasoned_hint(tower: Tower, position: int, marks: int) -> Hint:
    """Points out a wrong press, a wrong mark, or else the next deduction. The tower must have a grade."""
    answer = tower.shortest.nearest()
    if wrong := position & ~answer:
        return Hint(gf2.lowest(wrong), "The boxed switch is pressed, but the answer leaves it alone: press it again.")
    if wrong := marks & answer & ~position:
        return Hint(gf2.lowest(wrong), "You have marked the boxed switch, but the answer needs it: press it.")
    deduction = next_deduction(tower.plan, position, marks)
    assert deduction  # every decision so far is right, and some press is still to come
    advice = "press it" if deduction.press else "leave it (now marked)"
    words = f"{_reason_for(tower, position, deduction)}: {advice}."
    return Hint(deduction.switch, words, because=deduction.windows, leave=not deduction.press)


def with_reason(tower: Tower, position: int, cell: int, words: str) -> Hint:
    """Makes a hint of a cell on the way to a finish, and adds a reason if there is one that a person could use."""
    if tower.is_won(position ^ (1 << cell)):
        return Hint(cell, f"{words} That finishes it.")
    if (position >> cell) & 1 and not (tower.shortest.used >> cell) & 1:
        return Hint(cell, f"{words} That undoes a press which no shortest answer has.")
    if above := _chased(tower.plan, tower.wrong(position), cell):
        state = _wrong_state(tower.plan)
        return Hint(cell, f"{words} Chase the lights: the one above it is {state}, and all higher up is done.", above)
    return Hint(cell, words)


def _reason_for(tower: Tower, position: int, deduction: Deduction) -> str:
    lit = (tower.lit(position) & deduction.windows).bit_count()
    if deduction.depth == 1:
        return f"The ringed window is {'lit' if lit else 'dark'}, and only the boxed switch can still reach it"
    if deduction.depth == 2:
        state = ("are both dark", "differ", "are both lit")[lit]
        return f"The two ringed windows {state}, and only the boxed switch can still flip one without the other"
    wrong = (tower.wrong(position) & deduction.windows).bit_count()
    state = f"{_NUMBERS[wrong]} {'is' if wrong < 2 else 'are'} {_wrong_state(tower.plan)}"
    parity = "odd" if wrong % 2 else "even"
    return f"Of the three ringed, {state} ({parity}), and only the boxed switch can still flip an odd number of them"


def _chased(plan: Plan, wrong: int, cell: int) -> int:
    """The window above the cell, if it is wrong and no higher one is."""
    row, column = plan.places[cell]
    if plan.wiring != "plus" or (row - 1, column) not in plan.places:
        return 0
    above = 1 << plan.places.index((row - 1, column))
    highest_wrong_row, _ = plan.places[gf2.lowest(wrong)]
    return above if wrong & above and highest_wrong_row == row - 1 else 0


def _wrong_state(plan: Plan) -> str:
    return "dark" if plan.goal == "lit" else "lit"
