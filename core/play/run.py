"""A run is one player's chain of moves on one puzzle. Steps lead from the run in an address's token to its position.

Steps are written as `m=3.7.u.12`: cells in the order pressed, and `u` for an Undo. A single press needs no `m`.
Where a game takes marks, `x7` puts one on cell 7 and `o7` takes it off; `x` and `o` alone turn marking on and off.
None of those is a toggle, because a hint that is on its way may have done the same already.
The first may be `r` and a time in milliseconds, for a run that the script began anew at that time.
"""

import re
from typing import NamedTuple, Protocol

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
    def remaining(self, position: int) -> int: ...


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
        raise RefusedError(400, "Too many moves", f"One address carries at most {MAX_STEPS} moves.")
    return text.split(".") if text else []


def trail_as_steps(run: Run) -> list[str]:
    return [f"{MARK}{cell - MARKED}" if cell >= MARKED else str(cell) for cell in run.trail]


def read_steps(text: str, run: Run, position: int) -> list[str]:
    if text:
        return split_steps(text)
    change = run.position ^ position
    return [str(gf2.lowest(change))] if change else []


def replay(
    run: Run, steps: list[str], position: int, puzzle: Puzzle, takes_marks: bool = False
) -> ReplayedSteps | None:
    """Returns None unless the steps are legal and lead to `position`. The run stops at any win on the way."""
    restart = _RESTART.fullmatch(steps[0]) if steps else None
    if restart is None:
        return _replay_moves(run, steps, position, puzzle, takes_marks)
    replayed = _replay_moves(run.restarted(int(restart[1]) * 1000), steps[1:], position, puzzle, takes_marks)
    return replayed._replace(steps=[steps[0], *replayed.steps]) if replayed else None


def _replay_moves(run: Run, steps: list[str], position: int, puzzle: Puzzle, takes_marks: bool) -> ReplayedSteps | None:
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
    if len(run.trail) > MAX_UNDOS:
        run = run._replace(trail=run.trail[-MAX_UNDOS:])
    return ReplayedSteps(run, steps, overshot, undone, marked)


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
