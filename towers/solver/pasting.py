"""From pasted text to boards that the page can show."""

from contextlib import nullcontext
from dataclasses import dataclass, replace
from math import inf

from django.http import HttpRequest

from core.guards.ratelimits import RateLimit
from towers.problems.classic import reader
from towers.problems.classic.lines import Line, spelled_out
from towers.problems.classic.marks import WhichIsOnError
from towers.problems.reading import Reading
from towers.rules.plan import PlanError
from towers.solver.board_setup import MAX_SIDE, BoardSetup, Rules
from towers.solver.forms import MAX_LINES, MAX_TEXT
from towers.solving import costly_work

LONG_TEXTS = RateLimit("long-texts", "long texts from your network", 120)
FREE_TEXT = 8000  # characters, which hold the largest board with commas and brackets
FREE_LINES = 800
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


def choices_in(request: HttpRequest, text: str, on: str, rules: Rules) -> list[Choice]:
    """Returns the boards in the text, or its two readings if nothing says which mark is on.

    The rules hold unless the text has its own. Raises PlanError and RefusedError.
    """
    # The cost follows the text as it is read, and one character may stand for many.
    plain = spelled_out(text)
    if len(plain) > 2 * MAX_TEXT or plain.count("\n") >= MAX_LINES:
        raise PlanError(f"spelled out, it has more than {MAX_TEXT:,} characters or {MAX_LINES:,} lines")
    is_long = len(plain) > FREE_TEXT or plain.count("\n") >= FREE_LINES
    with costly_work(request, LONG_TEXTS) if is_long else nullcontext():
        choices = _choices_with_any_states(text, on, rules)
        for choice in choices:
            choice.reading.problem.check(MAX_SIDE, choice.reading.line)
        return choices


def _choices_with_any_states(text: str, on: str, rules: Rules) -> list[Choice]:
    """A text that is not in digits, such as X-X, has two states whatever the page shows."""
    errors = []
    for states in dict.fromkeys([rules.states, 2]):
        try:
            return _choices(text, on, replace(rules, states=states))
        except PlanError as error:
            errors.append(error)
    # The reading that got further is the one that was meant.
    raise max(errors, key=lambda error: error.line or inf)


def _choices(text: str, on: str, rules: Rules) -> list[Choice]:
    sections = reader.split_text(text, rules.states)
    try:
        readings = _read(sections, on, rules)
    except WhichIsOnError as doubt:
        # A board of one mark is all on, or else some other mark is.
        marks = [*doubt.marks, NO_MARK][:2]
        return [Choice(_read(sections, mark, rules)[0], on=mark) for mark in marks]
    return [Choice(reading, BoardSetup.of(reading).address) for reading in readings]


def _read(sections: list[list[Line]], on: str, rules: Rules) -> list[Reading]:
    readings, settings = [], {"goal": rules.goal, "wiring": rules.wiring, "states": str(rules.states)}
    for section in sections:
        # The answer to "which is on?" is about one pair of marks, and another section may have another.
        is_here = on == NO_MARK or any(on.lower() in line.text.lower() for line in section)
        readings += reader.read_section(section, on if is_here else "", settings, MAX_SIDE)
    if len(readings) > MAX_BOARDS:
        raise PlanError(f"it holds {len(readings):,} boards; paste at most {MAX_BOARDS} at a time")
    return readings
