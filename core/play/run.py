"""A run is one player's chain of moves on one puzzle. A signed token carries it from link to link, so none is stored.

Steps lead from the run in an address's token to the position in its path. They are written as `m=3.7.u.12`:
cells in the order pressed, and `u` for an Undo. A single press needs no `m`.
Where a game takes marks, `x7` puts one on cell 7 and `o7` takes it off; `x` and `o` alone turn marking on and off.
None of those is a toggle, because a hint that is on its way may have done the same already.
The first may be `r` and a time in milliseconds, for a run that the script began anew at that time.
"""

import re
import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import blake2b
from hmac import compare_digest
from operator import attrgetter
from typing import NamedTuple, Protocol
from uuid import UUID

from django.conf import settings
from django.utils.translation import gettext as _

from core import gf2
from core.clock import microseconds
from core.guards.exceptions import RefusedError

NO_CELL = -1
MARKED = 64  # added to a cell in a trail, where it was marked and not pressed
UNDO, MARK, UNMARK = "u", "x", "o"
MAX_STEPS = 400  # so that the longest address fits gunicorn's request line. static/js/sync.js knows it too.
MAX_UNDOS = 60  # each adds a byte to the token
_RESTART = re.compile(r"r([0-9]{1,15})")
_MOVE = re.compile(rf"([{MARK}{UNMARK}]?)([0-9]{{1,2}})")


class Puzzle(Protocol):
    """Pure and frozen. A position has a bit for each cell that was pressed an odd number of times."""

    @property
    def pressable(self) -> int: ...
    @property
    def par(self) -> int: ...
    def lit(self, position: int) -> int: ...
    def is_won(self, position: int) -> bool: ...


class Run(NamedTuple):
    position: int
    presses: int
    began: int  # microseconds since 1970
    from_start: bool  # and not picked up from a link
    earlier_hints: int = 0  # those that it took over from before it began
    # The other fields are only for display. A finish reads the database instead of trusting them.
    hints: int = 0
    stars: int = 0
    best: int = 0
    helped: bool = False
    hint: int = NO_CELL
    solution: bool = False
    last: int = NO_CELL
    clock: int = 0  # when the daily race began for this player, in seconds since 1970
    entered: bool = False  # they have their entry for that race already
    stamp: int = 0  # `Visitor.stamp` as it was when the hints, stars and best were read
    trail: bytes = b""  # the latest cells pressed or marked, in order, for Undo
    marks: int = 0  # the cells marked "leave alone". A press hides a mark, and taking it back shows the mark again.
    marking: bool = False  # a tap marks, and does not press

    @classmethod
    def starting_at(cls, position: int) -> "Run":
        return cls(position, position.bit_count(), microseconds(), from_start=position == 0)

    def pressed(self, cell: int) -> "Run":
        trail = self.trail + bytes([cell])
        return self._replace(
            position=self.position ^ (1 << cell), presses=self.presses + 1, hint=NO_CELL, last=cell, trail=trail
        )

    def marked(self, cell: int, on: bool) -> "Run":
        if bool((self.marks >> cell) & 1) == on:
            return self
        return self._replace(marks=self.marks ^ (1 << cell), hint=NO_CELL, trail=self.trail + bytes([MARKED + cell]))

    def undone(self) -> "Run":
        """Returns the run without its last press or mark. The press is no longer counted, but any help still is."""
        if not self.trail:
            return self
        cell, trail = self.trail[-1], self.trail[:-1]
        if cell >= MARKED:
            return self._replace(marks=self.marks ^ (1 << (cell - MARKED)), hint=NO_CELL, trail=trail)
        last = next((each for each in reversed(trail) if each < MARKED), NO_CELL)
        return self._replace(
            position=self.position ^ (1 << cell), presses=self.presses - 1, hint=NO_CELL, last=last, trail=trail
        )

    def restarted(self, began: int) -> "Run":
        """Returns a new run that keeps the player's stars and best. `began` is clamped, since the script sends it."""
        began = min(max(began, self.began + 1), microseconds())
        cleared = self._replace(position=0, presses=0, last=NO_CELL, trail=b"", marks=0, marking=False)
        return cleared._replace(began=began, from_start=True, earlier_hints=0, hints=0, hint=NO_CELL, solution=False)

    @property
    def is_untouched(self) -> bool:
        """Whether its page looks like the puzzle's first."""
        has_help = self.hint != NO_CELL or self.solution
        return self.from_start and not (self.presses or self.marks or self.marking or self.trail or has_help)

    @property
    def pressed_cells(self) -> tuple[int, ...]:
        """Its latest presses in order, without the marks between them."""
        return tuple(cell for cell in self.trail if cell < MARKED)

    @property
    def left_alone(self) -> int:
        return self.marks & ~self.position

    @property
    def seconds(self) -> int:
        return max(0, microseconds() - self.began) // 1_000_000


class ReplayedSteps(NamedTuple):
    """The result of replaying the steps in an address."""

    run: Run
    steps: list[str]  # the steps that were made, which stop at a win
    overshot: bool  # the address had more steps after the win
    undone: int  # the cell that the last of them took back, or NO_CELL
    marked: int  # the cell whose mark the last of them changed, or NO_CELL

    @property
    def moved(self) -> bool:
        return bool(self.steps) and self.steps[-1].isdigit()


def split_steps(text: str) -> list[str]:
    if text.count(".") >= MAX_STEPS:
        raise RefusedError(
            400, _("Too many moves"), _("One address carries at most %(most)s moves.") % {"most": MAX_STEPS}
        )
    return text.split(".") if text else []


def trail_as_steps(run: Run) -> list[str]:
    return [f"{MARK}{cell - MARKED}" if cell >= MARKED else str(cell) for cell in run.trail]


def replay(run: Run, text: str, position: int, puzzle: Puzzle, takes_marks: bool) -> ReplayedSteps | None:
    """Returns None unless the steps in `text` are legal and lead to `position`. The run stops at any win on the way."""
    steps, first = split_steps(text), []
    if not steps and run.position != position:
        steps = [str(gf2.lowest(run.position ^ position))]
    elif steps and (restart := _RESTART.fullmatch(steps[0])):
        run, first = run.restarted(int(restart[1]) * 1000), [steps.pop(0)]
    runs = [run]
    for step in steps:
        after = _take_step(runs[-1], step, puzzle)
        if after is None or (step.startswith((MARK, UNMARK)) and not takes_marks):
            return None
        runs.append(after)
    made = next((count for count, each in enumerate(runs[:-1]) if puzzle.is_won(each.position)), len(steps))
    if runs[-1].position != position or (steps and not made):
        return None
    run, overshot, steps = runs[made], made < len(steps), steps[:made]
    undone = gf2.lowest(run.position ^ runs[made - 1].position) if steps[-1:] == [UNDO] else NO_CELL
    marked = gf2.lowest(run.marks ^ runs[made - 1].marks) if steps else NO_CELL
    return ReplayedSteps(run._replace(trail=run.trail[-MAX_UNDOS:]), first + steps, overshot, undone, marked)


def _take_step(run: Run, step: str, puzzle: Puzzle) -> Run | None:
    if step == UNDO:
        return run.undone()
    if step in (MARK, UNMARK):
        return run._replace(marking=step == MARK)
    move = _MOVE.fullmatch(step)
    if not (move and (puzzle.pressable >> int(move[2])) & 1):
        return None
    letter, cell = move[1], int(move[2])
    return run.marked(cell, on=letter == MARK) if letter else run.pressed(cell)


MAX_BEST = 0xFFFF  # the most that the token's field for it can hold
# A token holds these fields of a run, in this order, each with its `struct` code.
_VERSION_1 = {
    "position": "Q",
    "presses": "I",
    "began": "Q",
    "from_start": "?",
    "hints": "H",
    "stars": "B",
    "best": "H",
    "helped": "?",
    "hint": "b",
    "solution": "?",
    "last": "b",
    "clock": "I",
    "entered": "?",
}
# From here on the run's trail follows these, a byte for each cell.
_VERSION_2 = {**_VERSION_1, "stamp": "I"}
_VERSION_3 = {**_VERSION_2, "marks": "Q", "marking": "?"}
_VERSION_4 = {**_VERSION_3, "earlier_hints": "B"}
_FIELDS = {b"\x01": _VERSION_1, b"\x02": _VERSION_2, b"\x03": _VERSION_3, b"\x04": _VERSION_4}
_LAYOUTS = {version: struct.Struct(">" + "".join(fields.values())) for version, fields in _FIELDS.items()}
_CURRENT = b"\x04"
_SIGNATURE_SIZE = 12
_values_of = attrgetter(*_FIELDS[_CURRENT])


def sign_run(run: Run, puzzle: str, player: UUID) -> str:
    body = _CURRENT + _LAYOUTS[_CURRENT].pack(*_values_of(run)) + run.trail
    return urlsafe_b64encode(body + _signature(body, puzzle, player)).decode().rstrip("=")


def read_token(token: str, puzzle: str, player: UUID) -> Run | None:
    """Returns None for a token that is broken, or was made for another puzzle or player."""
    body, signature = _split(token)
    return _unpack(body) if compare_digest(signature, _signature(body, puzzle, player)) else None


def read_unchecked(token: str) -> Run | None:
    """Reads a token without checking its signature. Use it only for values that anybody is free to choose."""
    return _unpack(_split(token)[0])


def _split(token: str) -> tuple[bytes, bytes]:
    try:
        raw = urlsafe_b64decode(token + "==")
    except ValueError:
        return b"", b""
    return raw[:-_SIGNATURE_SIZE], raw[-_SIGNATURE_SIZE:]


def _unpack(body: bytes) -> Run | None:
    version, packed = body[:1], body[1:]
    if version not in _LAYOUTS or len(packed) < _LAYOUTS[version].size:
        return None
    layout = _LAYOUTS[version]
    values = dict(zip(_FIELDS[version], layout.unpack_from(packed), strict=True))
    return Run(**values, trail=packed[layout.size :])


def _signature(body: bytes, puzzle: str, player: UUID) -> bytes:
    key = blake2b(str(settings.SECRET_KEY).encode(), person=b"run token").digest()
    return blake2b(body + player.bytes + puzzle.encode(), key=key, digest_size=_SIGNATURE_SIZE).digest()
