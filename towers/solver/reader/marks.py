"""Which marks are the cells, and which state each stands for."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from string import digits

from core.text import join_with_and, shorten
from core.translation import gettext, gettext_noop, thousands
from towers.rules.plan import WALL, PlanError
from towers.solver.problem import STATES
from towers.solver.reader.lines import BLANK, Line

Rows = Sequence[tuple[int, Sequence[str]]]  # each with the number of its line

EXAMPLE = gettext_noop("Write each row on a line, with one mark for on and one for off, such as X-X-- or 1 0 1 0 0")
# Of two marks, the one in the earlier group is on. A mark of the last group is off even when it is alone.
_GROUPS = ("1 * x ■ ● on true yes", "o", "#", f". - _ 0 □ ○ off false no {BLANK}")
_RANKS = {mark: rank for rank, group in enumerate(_GROUPS) for mark in group.split()}
_DIGITS = gettext_noop("with %(states)s states use the digits 0 to %(last)s, or else 1 to %(states)s")
_SAID = {"on": gettext_noop("“%(mark)s” is said to be on"), "off": gettext_noop("“%(mark)s” is said to be off")}


class WhichIsOnError(PlanError):
    def __init__(self, marks: Sequence[str], line: int) -> None:
        if len(marks) == 2:
            cause = gettext("nothing says which of %(marks)s is on")
        else:
            cause = gettext("nothing says whether %(marks)s is on")
        super().__init__(cause % {"marks": quoted(marks)}, line)
        self.marks = marks


def quoted(marks: Sequence[str]) -> str:
    return join_with_and([gettext("“%(name)s”") % {"name": shorten(mark)} for mark in marks])


def find_marks(lines: Sequence[Line]) -> list[str]:
    """The marks of what looks most like rows, the commonest first. Rows come in runs of one width; titles seldom do."""
    drawn = [line for line in lines if line.rows and not any(cell[1:].isdigit() for cell in set(line.cells))]
    runs = [list(run) for _, run in groupby(drawn, lambda line: len(line.cells))]
    rows = [line for run in runs for line in run if min(len(run), len(line.cells)) > 1 or len(line.cells) > 8]
    rows = rows or max(runs, key=lambda run: (not run[0].size, len(run) * len(run[0].cells)), default=[])
    counts = Counter(mark for line in rows for row in line.rows for mark in dict.fromkeys(row))
    return [mark for mark, _ in counts.most_common()]


def with_plain_marks(lines: list[Line]) -> list[Line]:
    """Spells each mark one way, and takes empty fields for padding unless they are the lights that are off."""
    found = find_marks(lines)
    spelling = {mark.lower(): mark for mark in reversed(found)}
    if 1 < len(spelling) < len(found):  # with one letter, case is all that tells on from off
        lines = [_respelled(line, spelling) for line in lines]
    rows = [line for line in lines if line.rows and set(line.cells) <= set(found)]
    if len(found) == 1:
        for above, line in pairwise(rows):  # with the spaces taken out, a diagonal would pass for a column
            if above.text.rstrip() != line.text.rstrip() and len(above.cells) == len(line.cells) < len(rows):
                cause = gettext("spaces cannot stand for lights that are off")
                raise PlanError(f"{cause}. {gettext(EXAMPLE)}", line.number)
    # Rows that are all alike may only end in a delimiter.
    cells = {line.cells for line in rows}
    only_end = len(cells) == 1 and BLANK not in rows[0].cells[:-1] and len(rows) != len(rows[0].cells)
    if BLANK in found and len(spelling) <= 2 and not (only_end and rows[0].text.rstrip().endswith((",", ";"))):
        return lines
    texts = {at: " ".join(line.cells) for at, line in enumerate(lines) if BLANK in line.cells}
    left = min((len(text) - len(text.lstrip(f"{BLANK} ")) for text in texts.values()), default=0)
    lines = list(lines)
    for at, text in texts.items():
        row = tuple(text[left:].rstrip(f"{BLANK} ").split())
        lines[at] = replace(lines[at], rows=(row,)) if row else Line(lines[at].number, "")
    return lines


def _respelled(line: Line, spelling: Mapping[str, str]) -> Line:
    return replace(line, rows=tuple(tuple(spelling.get(cell.lower(), cell) for cell in row) for row in line.rows))


def lights_among(found: list[str], states: int) -> list[str]:
    """The marks for the states. Beside two others, # is none of them but a hole."""
    if states > 2:
        return list(digits[: states + 1])
    others = [mark for mark in found if mark not in (WALL, BLANK)]
    return others[:2] if len(others) > 1 else found[:2]


def advice(found: list[str], states: int) -> str:
    are_digits = len(found) > 2 and set(found) <= set(digits)
    needed = int(max(found)) + ("0" in found) if are_digits else 0
    if states > 2 or needed > max(STATES):
        how = gettext("Write each row on a line as digits, such as 0120. The most is %(most)s states")
        return how % {"most": max(STATES)}
    more = gettext("For more than two states, add a line “states: %(states)s”") % {"states": needed}
    return f"{gettext(EXAMPLE)}. {more}" if needed else gettext(EXAMPLE)


def is_about(on: str, found: list[str]) -> bool:
    """The answer to "which is on?" is about one pair of marks, or a lone strange one. A section may have others."""
    marks = {mark.lower() for mark in found}
    return on.lower() in marks or (len(found) == 1 and not marks & _RANKS.keys())


def on_and_off(marks: list[str], key: Mapping[str, str], line: int) -> tuple[str, str]:
    """Returns the marks for on and off, with "" for one that is absent. `key` has those that were named."""
    ordered = sorted(marks, key=lambda mark: (_RANKS.get(mark.lower(), 0), mark))
    spelling = {mark.lower(): mark for mark in marks} | {mark: mark for mark in marks}
    named = {state: spelling.get(mark, spelling.get(mark.lower(), "")) for state, mark in key.items()}
    others = [mark for mark in ordered if mark not in named.values()]
    if len(others) + len(named) > 2 or (named.get("on") and named["on"] == named.get("off")):
        said = join_with_and([gettext(_SAID[state]) % {"mark": shorten(mark)} for state, mark in key.items()])
        cause = gettext("%(said)s, but the marks here are %(marks)s")
        raise PlanError(cause % {"said": said, "marks": quoted(ordered)}, line)
    if named:
        return named.get("on", "".join(others)), named.get("off", "".join(others))
    ranks = {_RANKS.get(mark.lower(), 0 if BLANK in marks else None) for mark in marks}
    if None in ranks or len(ranks) < len(marks):
        raise WhichIsOnError(ordered, line)
    return ("", ordered[0]) if ranks == {len(_GROUPS) - 1} else (ordered[0], "".join(ordered[1:]))


def from_digits(rows: Rows, states: int, holes: str = WALL) -> tuple[tuple[str, ...], int]:
    """The rows counted from 0, and their lowest digit as written. With N states that is 1 if there is an N and no 0."""
    cells = {cell for _, row in rows for cell in row}
    first = int(str(states) in cells and "0" not in cells)
    meanings = {str(state + first): str(state) for state in range(states)} | {holes: holes}
    facts = {"states": states, "last": states - 1}
    return to_states(rows, meanings, lambda: gettext(_DIGITS) % facts), first


def from_marks(rows: Rows, on: str, off: str, lights: list[str]) -> tuple[str, ...]:
    meanings = {WALL: WALL, off: "0", on: "1"}
    return to_states(rows, meanings, lambda: gettext("the marks here are %(marks)s") % {"marks": quoted(lights)})


def to_states(rows: Rows, meanings: Mapping[str, str], advice: Callable[[], str]) -> tuple[str, ...]:
    for number, row in rows:
        if stray := next((cell for cell in row if cell not in meanings), None):
            cause = gettext("“%(mark)s” is no cell; %(advice)s")
            raise PlanError(cause % {"mark": shorten(stray), "advice": advice()}, number)
    return tuple("".join(meanings[cell] for cell in row) for _, row in rows)


def goal_pattern(board: Sequence[str], goal: Sequence[str], line: int) -> str:
    """A digit for each light. A goal on one line may leave the holes out."""
    shape, wanted = ([re.sub(r"\d", "0", row) for row in rows] for rows in (board, goal))
    cells = "".join(shape)
    if wanted not in (shape, [cells], [cells.replace(WALL, "")]):
        cause = gettext("the goal does not match the board, which has %(count)s lights")
        raise PlanError(cause % {"count": thousands(cells.count("0"))}, line)
    return "".join(goal).replace(WALL, "")
