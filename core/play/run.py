"""A run: one player's chain of moves on one puzzle."""

from typing import NamedTuple

from core.clock import microseconds

NO_CELL = -1


class Run(NamedTuple):
    at: int
    presses: int
    began: int  # microseconds since 1970
    whole: bool
    # The rest is for display. A finish asks the database.
    hints: int = 0
    stars: int = 0
    best: int = 0
    helped: bool = False
    hint: int = NO_CELL
    solution: bool = False
    last: int = NO_CELL
    clock: int = 0  # when the daily race began for this player, in seconds since 1970
    entered: bool = False  # they have their entry for that race already

    @classmethod
    def starting_at(cls, at: int) -> "Run":
        return cls(at, at.bit_count(), microseconds(), whole=at == 0)

    def continued_to(self, at: int) -> "Run | None":
        """The run at a position that is this one or one move on."""
        change = self.at ^ at
        if change.bit_count() > 1:
            return None
        if not change:
            return self
        return self._replace(at=at, presses=self.presses + 1, hint=NO_CELL, last=change.bit_length() - 1)

    @property
    def seconds(self) -> int:
        return max(0, microseconds() - self.began) // 1_000_000
