"""The finishes that a player makes in one day's race."""

from collections.abc import Iterable
from typing import NamedTuple


class RaceFinish(NamedTuple):
    """They sort best first: unhelped, then fewer presses, then the earlier. The database holds these names."""

    helped: bool
    presses: int
    made: int  # microseconds since 1970
    stars: int
    began: int = 0  # when its run did, which tells that run from the others

    def with_help(self) -> "RaceFinish":
        return self._replace(helped=True, stars=1)

    def always_beats(self, other: "RaceFinish") -> bool:
        """Whatever help comes to light later, because any that came before this finish came before the other too."""
        return self < other and self.presses <= other.presses and self.made <= other.made


def contenders(finishes: Iterable[RaceFinish]) -> list[RaceFinish]:
    """Best first, those that are the entry or could become it, should a sign-in bring help from another browser."""
    ordered = sorted(set(finishes))
    return [finish for finish in ordered if not any(other.always_beats(finish) for other in ordered)]
