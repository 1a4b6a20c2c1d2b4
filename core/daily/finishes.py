"""The finishes that a player makes in one day's race."""

from collections.abc import Iterable
from typing import NamedTuple


class RaceFinish(NamedTuple):
    """Finishes sort best first: unhelped, then fewer presses, then the earlier. The field names are stored."""

    helped: bool
    presses: int
    made: int  # microseconds since 1970
    stars: int
    began: int = 0  # when its run began, which identifies the run

    def with_help(self) -> "RaceFinish":
        return self._replace(helped=True, stars=1)

    def always_beats(self, other: "RaceFinish") -> bool:
        """Whether it wins whatever help comes to light, since help before this finish was before the other too."""
        return self < other and self.presses <= other.presses and self.made <= other.made


def contenders(finishes: Iterable[RaceFinish]) -> list[RaceFinish]:
    """Returns, best first, the finishes that are the entry, or could be if a sign-in revealed earlier help."""
    ordered = sorted(set(finishes))
    return [finish for finish in ordered if not any(other.always_beats(finish) for other in ordered)]
