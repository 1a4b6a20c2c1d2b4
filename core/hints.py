"""Where a hint leads, and what it says."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Hint:
    cell: int
    words: str
    because: int = 0  # the cells that it reasons from
    leave: bool = False  # the cell is to be left alone, and not pressed
    unexplained: bool = False  # it comes from the solution, and gives no reason that the player could have found


def choose_way(to_par: int, to_nearest: int) -> int:
    """Chooses the cells that hints follow: those up to a par solution, or those up to the nearest finish.

    It is the way to par, unless the other is at most half as long. A press along the shorter way brings par at most
    one nearer, so that way stays at most half as long, and hints never switch back and forth.
    """
    return to_nearest if 2 * to_nearest.bit_count() <= to_par.bit_count() else to_par
