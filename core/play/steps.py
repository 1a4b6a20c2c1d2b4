"""The steps that lead from the run in an address's token to the position in its path.

They are written as `m=3.7.u.12`: cells in the order pressed, and `u` for an Undo. A single press needs no `m`.
Where a game takes marks, `x7` puts one on cell 7 and `o7` takes it off; `x` and `o` alone turn marking on and off.
None of those is a toggle, because a hint that is on its way may have done the same already.
The first may be `r` and a time in milliseconds, for a run that the script began anew at that time.
"""

import re
from typing import NamedTuple

from core import gf2
from core.guards.exceptions import RefusedError
from core.play.game import Puzzle
from core.play.run import MARKED, NO_CELL, Run

UNDO, MARK, UNMARK = "u", "x", "o"
MAX_STEPS = 400  # so that the longest address fits gunicorn's request line. static/js/sync.js knows it too.
MAX_UNDOS = 60  # each adds a byte to the token
_RESTART = re.compile(r"r([0-9]{1,15})")
_MOVE = re.compile(rf"([{MARK}{UNMARK}]?)([0-9]{{1,2}})")


class Arrival(NamedTuple):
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


def read_steps(text: str, run: Run, at: int) -> list[str]:
    if text:
        return split_steps(text)
    change = run.at ^ at
    return [str(gf2.lowest(change))] if change else []


def replay(run: Run, steps: list[str], at: int, puzzle: Puzzle, takes_marks: bool = False) -> Arrival | None:
    """Returns None unless the steps are legal and lead to `at`. If they pass through a win, the run stops there."""
    restart = _RESTART.fullmatch(steps[0]) if steps else None
    if restart is None:
        return _replay_moves(run, steps, at, puzzle, takes_marks)
    arrival = _replay_moves(run.restarted(int(restart[1]) * 1000), steps[1:], at, puzzle, takes_marks)
    return arrival._replace(steps=[steps[0], *arrival.steps]) if arrival else None


def _replay_moves(run: Run, steps: list[str], at: int, puzzle: Puzzle, takes_marks: bool) -> Arrival | None:
    runs = [run]
    for step in steps:
        after = _take_step(runs[-1], step, puzzle)
        if after is None or (step.startswith((MARK, UNMARK)) and not takes_marks):
            return None
        runs.append(after)
    made = next((count for count, each in enumerate(runs[:-1]) if puzzle.is_won(each.at)), len(steps))
    if runs[-1].at != at or (steps and not made):
        return None
    run, overshot, steps = runs[made], made < len(steps), steps[:made]
    undone = gf2.lowest(run.at ^ runs[made - 1].at) if steps[-1:] == [UNDO] else NO_CELL
    marked = gf2.lowest(run.marks ^ runs[made - 1].marks) if steps else NO_CELL
    if len(run.trail) > MAX_UNDOS:
        run = run._replace(trail=run.trail[-MAX_UNDOS:])
    return Arrival(run, steps, overshot, undone, marked)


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
