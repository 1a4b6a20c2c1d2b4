"""From pasted text to boards that the page can show."""

from contextlib import suppress
from dataclasses import dataclass

from towers.problems.classic import reader
from towers.problems.classic.marks import WhichIsOnError
from towers.problems.reading import Reading
from towers.puzzle.plan import CUSTOM, PlanError
from towers.solver.board_setup import MAX_SIDE, BoardSetup

MAX_BOARDS = 200
NO_MARK = "none"


@dataclass(frozen=True)
class Choice:
    """One board of several, or one way to read a text whose marks do not say which is on."""

    reading: Reading
    address: str = ""  # empty where the text has to be sent again with `on`
    on: str = ""

    @property
    def sketch(self) -> str:
        problem = self.reading.problem
        text = "\n".join(problem.rows)
        return text.replace("0", "·").replace("1", "●") if problem.states == 2 else text


def choices_in(text: str, on: str, current: BoardSetup) -> list[Choice]:
    """Returns the boards in the text, or its two readings if nothing says which mark is on. Raises PlanError."""
    try:
        readings = _read_with_rules(text, on, current)
    except WhichIsOnError as doubt:
        # A board of one mark is all on, or else some other mark is.
        marks = [*doubt.marks, NO_MARK][:2]
        return [Choice(_read_with_rules(text, mark, current)[0], on=mark) for mark in marks]
    return [Choice(reading, BoardSetup.of(reading).address) for reading in readings]


def _read_with_rules(text: str, on: str, current: BoardSetup) -> list[Reading]:
    """Rules that were set for a tapped board hold, unless the text has its own. Those of an earlier paste do not."""
    if current.source or current.wiring == CUSTOM:
        current = BoardSetup()
    rules = {"goal": current.problem.goal, "wiring": current.wiring}
    if current.states > 2:
        with suppress(PlanError):
            return _read(text, on, rules, current.states)
    return _read(text, on, rules, 2)


def _read(text: str, on: str, rules: dict[str, str], states: int) -> list[Reading]:
    readings = []
    for section in reader.split_text(text, states):
        # The answer to "which is on?" is about one pair of marks, and another section may have another.
        is_here = on == NO_MARK or any(on.lower() in line.text.lower() for line in section)
        readings += reader.read_section(section, on if is_here else "", {**rules, "states": str(states)})
    if len(readings) > MAX_BOARDS:
        raise PlanError(f"it holds {len(readings):,} boards; paste at most {MAX_BOARDS} at a time")
    for reading in readings:
        reading.problem.check(MAX_SIDE, reading.line)
    return readings
