"""An assignment's table as CSV."""

import csv
import io
import re

from assignments.models import Assignment
from assignments.progress import Outcome, class_progress, puzzles_of

_COLUMNS = ("status", "stars", "presses", "par", "help", "first finished (UTC)")
# Where a cell could begin, with a sign that starts a formula. In many countries a spreadsheet splits at semicolons.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])")


def as_csv(assignment: Assignment) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    puzzles = puzzles_of([assignment])[assignment]
    head = ["Name", "Label", "Finished", "On time", "Stars"]
    head += [f"{each.number}. {each.title}: {column}" for each in puzzles for column in _COLUMNS]
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(map(_as_text, head))
    for row in class_progress(assignment):
        totals = [_as_text(row.user.username), _as_text(row.label), row.finished, row.on_time, row.stars]
        writer.writerow(totals + [cell for outcome in row.outcomes for cell in _cells(outcome)])
    return file.getvalue().encode("utf-8-sig")


def _cells(outcome: Outcome) -> list[object]:
    helped = "yes" if outcome.helped else "no"
    if outcome.first_finished is None:
        return ["from a link" if outcome.from_link else "not finished", 0, None, outcome.par, helped, None]
    status = "late" if outcome.late else "on time"
    return [status, outcome.stars, outcome.presses, outcome.par, helped, f"{outcome.first_finished:%Y-%m-%d %H:%M}"]


def _as_text(typed: str) -> str:
    """An apostrophe in front keeps a spreadsheet from running it."""
    return _FORMULA.sub(r"\1'", typed)
