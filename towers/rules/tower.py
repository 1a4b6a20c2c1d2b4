"""A tower is a plan that has been solved, and so can be played and knows the way to a finish."""

from dataclasses import dataclass
from functools import cached_property

from core import gf2
from core.hints import choose_way
from core.translation import gettext as _
from towers.rules.plan import Plan, PlanError
from towers.rules.shortest import FREE_STEPS, MAX_STEPS, Shortest, TooCostlyError, find_shortest

# The nearer a finish, the cheaper it is to find, so a search that passes this has missed no close one.
HINT_STEPS = 4 * FREE_STEPS


def solve(plan: Plan, steps: int = MAX_STEPS) -> Shortest | None:
    return find_shortest(plan.system, plan.wrong, steps)


@dataclass(frozen=True, eq=False)
class Tower:
    plan: Plan
    shortest: Shortest

    @classmethod
    def of(cls, plan: Plan) -> "Tower":
        try:
            return cls.solved(plan, solve(plan))
        except TooCostlyError as error:
            raise PlanError(_("par cannot be worked out: %(cause)s") % {"cause": error}) from None

    @classmethod
    def solved(cls, plan: Plan, shortest: Shortest | None) -> "Tower":
        if shortest is None:
            raise PlanError(
                _("no set of switches makes every window lit, so it cannot be solved")
                if plan.goal == "lit"
                else _("no set of switches makes every window dark, so it cannot be solved")
            )
        if not plan.wrong:
            raise PlanError(
                _("every window is already lit, so there is nothing to play")
                if plan.goal == "lit"
                else _("every window is already dark, so there is nothing to play")
            )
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
            return choose_way(to_par, self.nearest_finish(position))
        except TooCostlyError:
            return to_par

    def nearest_finish(self, position: int) -> int:
        """The fewest presses that finish from here. Raises TooCostlyError."""
        finishes = find_shortest(self.plan.system, self.wrong(position), HINT_STEPS)
        assert finishes  # presses never make a tower unsolvable
        return finishes.nearest()


@dataclass(frozen=True, eq=False)
class Grid(Tower):
    """A board of Light Grid."""

    def remaining(self, position: int) -> int:
        """A shortest set of presses from this board, whatever led to it.

        Ties go to the smaller number, an order that survives taking a cell out of each tied set. So
        pressing a marked cell leaves the other marks where they were.
        """
        return self.nearest_finish(position)
