"""Hints for a tower, with their reasons."""

from core import gf2
from core.hints import Hint
from towers.puzzle.plan import Plan
from towers.puzzle.reasoning import Step, next_step
from towers.puzzle.tower import Tower

_NUMBERS = ("none", "one", "two", "all three")


def reasoned_hint(tower: Tower, at: int, marks: int) -> Hint:
    """Points out a wrong press, a wrong mark, or else the next deduction. The tower must have a grade."""
    answer = tower.shortest.nearest()
    if wrong := at & ~answer:
        return Hint(gf2.lowest(wrong), "The boxed switch is pressed, but the answer leaves it alone: press it again.")
    if wrong := marks & answer & ~at:
        return Hint(gf2.lowest(wrong), "You have marked the boxed switch, but the answer needs it: press it.")
    step = next_step(tower.plan, at, marks)
    assert step  # every decision so far is right, and some press is still to come
    words = f"{_reason_for_step(tower, at, step)}: {'press it' if step.press else 'leave it (now marked)'}."
    return Hint(step.switch, words, because=step.windows, leave=not step.press)


def with_reason(tower: Tower, at: int, cell: int, words: str) -> Hint:
    """Makes a hint of a cell on the way to a finish, and adds a reason if there is one that a person could use."""
    if tower.is_won(at ^ (1 << cell)):
        return Hint(cell, f"{words} That finishes it.")
    if (at >> cell) & 1 and not (tower.shortest.used >> cell) & 1:
        return Hint(cell, f"{words} That undoes a press which no shortest answer has.")
    if above := _chased(tower.plan, tower.wrong(at), cell):
        state = _wrong_state(tower.plan)
        return Hint(cell, f"{words} Chase the lights: the one above it is {state}, and all higher up is done.", above)
    return Hint(cell, words)


def _reason_for_step(tower: Tower, at: int, step: Step) -> str:
    lit = (tower.lit(at) & step.windows).bit_count()
    if step.depth == 1:
        return f"The ringed window is {'lit' if lit else 'dark'}, and only the boxed switch can still reach it"
    if step.depth == 2:
        state = ("are both dark", "differ", "are both lit")[lit]
        return f"The two ringed windows {state}, and only the boxed switch can still flip one without the other"
    wrong = (tower.wrong(at) & step.windows).bit_count()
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
