"""Which switch a tower's hint names, and the reason that it gives."""

from core import gf2
from core.hints import Hint
from core.translation import gettext as _
from towers.rules.plan import Plan
from towers.rules.reasoning import Deduction, forced_press, next_deduction
from towers.rules.tower import Tower


def reasoned_hint(tower: Tower, position: int, marks: int) -> Hint:
    """Points out a wrong press, a wrong mark, or else the next deduction. The tower must have a grade."""
    answer = tower.shortest.nearest()
    if wrong := position & ~answer:
        words = _("The boxed switch is pressed, but the answer leaves it alone: press it again.")
        return Hint(gf2.lowest(wrong), words, unexplained=True)
    if wrong := marks & answer & ~position:
        words = _("You have marked the boxed switch, but the answer needs it: press it.")
        return Hint(gf2.lowest(wrong), words, unexplained=True)
    deduction = next_deduction(tower.plan, position, marks)
    assert deduction  # every decision so far is right, and some press is still to come
    advice = _("%(reason)s: press it.") if deduction.press else _("%(reason)s: leave it (now marked).")
    words = advice % {"reason": _reason_for(tower, position, deduction)}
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
        return Hint(cell, words + " " + _("That finishes it."))
    if is_pressed and not (tower.shortest.used >> cell) & 1:
        return Hint(cell, words + " " + _("That undoes a press which no shortest answer has."), unexplained=True)
    if above := _chased(tower.plan, tower.wrong(position), cell):
        if tower.plan.goal == "lit":
            reason = _("Chase the lights: the one above it is dark, and all higher up is done.")
        else:
            reason = _("Chase the lights: the one above it is lit, and all higher up is done.")
        return Hint(cell, f"{words} {reason}", above)
    if not is_pressed and (deduction := forced_press(tower.plan, position, 1 << cell)):
        return Hint(cell, f"{words} {_reason_without_marks(tower, position, deduction)}", deduction.windows)
    return Hint(cell, f"{words} {_kind_of_press(tower, position, cell)}", unexplained=True)


def _kind_of_press(tower: Tower, position: int, cell: int) -> str:
    to_par = tower.shortest.nearest(position) ^ position
    if not (to_par >> cell) & 1:
        return _("It is on a shortest way to finish from here.")
    if (position >> cell) & 1:
        return _("That undoes a press which the nearest shortest solution lacks.")
    return _("It is a press of a shortest solution.")


def _reason_without_marks(tower: Tower, position: int, deduction: Deduction) -> str:
    """Here a switch is open until it is jammed or pressed, which Night School calls unused."""
    if deduction.depth == 2:
        return _("The ringed two differ, and no other unused switch flips just one of them.")
    wrong = (tower.wrong(position) & deduction.windows).bit_count()
    if tower.plan.goal == "lit":
        if deduction.depth == 1:
            return _("The ringed one is dark, and no other unused switch reaches it.")
        if wrong == 1:
            return _("One of the ringed three is dark, and no other unused switch flips an odd number.")
        return _("The ringed three are dark, and no other unused switch flips an odd number of them.")
    if deduction.depth == 1:
        return _("The ringed one is lit, and no other unused switch reaches it.")
    if wrong == 1:
        return _("One of the ringed three is lit, and no other unused switch flips an odd number.")
    return _("The ringed three are lit, and no other unused switch flips an odd number of them.")


def _reason_for(tower: Tower, position: int, deduction: Deduction) -> str:
    lit = (tower.lit(position) & deduction.windows).bit_count()
    if deduction.depth == 1:
        seen = (_("The ringed window is dark"), _("The ringed window is lit"))[lit]
        return _("%(seen)s, and only the boxed switch can still reach it") % {"seen": seen}
    if deduction.depth == 2:
        seen = (
            _("The two ringed windows are both dark"),
            _("The two ringed windows differ"),
            _("The two ringed windows are both lit"),
        )[lit]
        return _("%(seen)s, and only the boxed switch can still flip one without the other") % {"seen": seen}
    if tower.plan.goal == "lit":
        seen = (
            _("Of the three ringed, all three are dark (odd)"),
            _("Of the three ringed, two are dark (even)"),
            _("Of the three ringed, one is dark (odd)"),
            _("Of the three ringed, none is dark (even)"),
        )[lit]
    else:
        seen = (
            _("Of the three ringed, none is lit (even)"),
            _("Of the three ringed, one is lit (odd)"),
            _("Of the three ringed, two are lit (even)"),
            _("Of the three ringed, all three are lit (odd)"),
        )[lit]
    return _("%(seen)s, and only the boxed switch can still flip an odd number of them") % {"seen": seen}


def _chased(plan: Plan, wrong: int, cell: int) -> int:
    """The window above the cell, if it is wrong and no higher one is."""
    row, column = plan.places[cell]
    if plan.wiring != "plus" or (row - 1, column) not in plan.places:
        return 0
    above = 1 << plan.places.index((row - 1, column))
    highest_wrong_row = plan.places[gf2.lowest(wrong)][0]
    return above if wrong & above and highest_wrong_row == row - 1 else 0
