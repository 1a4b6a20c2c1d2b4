"""Which switch a tower's hint names, and the reason that it gives."""

from core import gf2
from core.hints import Hint
from towers.rules.plan import Plan
from towers.rules.reasoning import Deduction, forced_press, next_deduction
from towers.rules.tower import Tower

_NUMBERS = ("none", "one", "two", "all three")


def reasoned_hint(tower: Tower, position: int, marks: int) -> Hint:
    """Points out a wrong press, a wrong mark, or else the next deduction. The tower must have a grade."""
    answer = tower.shortest.nearest()
    if wrong := position & ~answer:
        words = "The boxed switch is pressed, but the answer leaves it alone: press it again."
        return Hint(gf2.lowest(wrong), words, unexplained=True)
    if wrong := marks & answer & ~position:
        words = "You have marked the boxed switch, but the answer needs it: press it."
        return Hint(gf2.lowest(wrong), words, unexplained=True)
    deduction = next_deduction(tower.plan, position, marks)
    assert deduction  # every decision so far is right, and some press is still to come
    advice = "press it" if deduction.press else "leave it (now marked)"
    words = f"{_reason_for(tower, position, deduction)}: {advice}."
    return Hint(deduction.switch, words, because=deduction.windows, leave=not deduction.press)


def best_press(tower: Tower, position: int) -> int:
    """Chooses a switch on the way to a finish: first one to take back, and then one that has a reason."""
    remaining = tower.remaining(position)
    first = gf2.lowest(remaining & position or remaining)
    if remaining & position or _chased(tower.plan, tower.wrong(position), first):
        return first
    deduction = forced_press(tower.plan, position, remaining)
    return deduction.switch if deduction else first


def with_reason(tower: Tower, position: int, cell: int, words: str) -> Hint:
    """Adds to the words for `best_press` a reason that a player can check, or else says what kind of press it is."""
    is_pressed = (position >> cell) & 1
    if tower.is_won(position ^ (1 << cell)):
        return Hint(cell, f"{words} That finishes it.")
    if is_pressed and not (tower.shortest.used >> cell) & 1:
        return Hint(cell, f"{words} That undoes a press which no shortest answer has.", unexplained=True)
    if above := _chased(tower.plan, tower.wrong(position), cell):
        state = _wrong_state(tower.plan)
        return Hint(cell, f"{words} Chase the lights: the one above it is {state}, and all higher up is done.", above)
    if not is_pressed and (deduction := forced_press(tower.plan, position, 1 << cell)):
        return Hint(cell, f"{words} {_reason_without_marks(tower, position, deduction)}", deduction.windows)
    return Hint(cell, f"{words} {_kind_of_press(tower, position, cell)}", unexplained=True)


def _kind_of_press(tower: Tower, position: int, cell: int) -> str:
    to_par = tower.shortest.nearest(position) ^ position
    if not (to_par >> cell) & 1:
        return "It is on a shortest way to finish from here."
    if (position >> cell) & 1:
        return "That undoes a press which the nearest shortest solution lacks."
    return "It is a press of a shortest solution."


def _reason_without_marks(tower: Tower, position: int, deduction: Deduction) -> str:
    """Here a switch is open until it is jammed or pressed, which Night School calls unused."""
    state = _wrong_state(tower.plan)
    if deduction.depth == 1:
        return f"The ringed one is {state}, and no other unused switch reaches it."
    if deduction.depth == 2:
        return "The ringed two differ, and no other unused switch flips just one of them."
    if (tower.wrong(position) & deduction.windows).bit_count() == 1:
        return f"One of the ringed three is {state}, and no other unused switch flips an odd number."
    return f"The ringed three are {state}, and no other unused switch flips an odd number of them."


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
