"""Progress as spreadsheets. A table is made once, and written as CSV or as an Excel workbook."""

import csv
import io
import re
import textwrap
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils.translation import override

from assignments.models import Assignment
from assignments.progress import Outcome, Progress, class_progress, progress_by_member, pupils_of, puzzles_of
from core.accounts.models import User
from leagues.models import League, Membership

Cell = str | int | datetime | None  # a time is the class's, with no zone, as a spreadsheet has it
Table = list[list[Cell]]  # the headings, and then the rows

OUTCOMES_AT_ONCE = 20_000  # of one member on one puzzle. It bounds a gradebook's memory and its queries' size.
# Where a cell could begin, with a sign that starts a formula. In many countries a spreadsheet splits at semicolons.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])")


def assignment_table(assignment: Assignment) -> Table:
    """Six columns for each puzzle."""
    zone = assignment.league.zone
    columns = ("status", "stars", "presses", "par", "help", f"first finished ({zone})")
    head: list[Cell] = ["Name", "Label", "Finished", "On time", "Stars"]
    with override(settings.LANGUAGE_CODE):  # programs read these headings
        puzzles = puzzles_of([assignment])[assignment]
    for puzzle in puzzles:
        head += [f"{puzzle.number}. {puzzle.title}: {column}" for column in columns]
    table = [head]
    for member, row in class_progress(assignment, pupils_of(assignment.league)).items():
        cells = [cell for outcome in row.outcomes for cell in _puzzle_cells(outcome, zone)]
        table.append([_name(row.user), member.real_name, row.finished, row.on_time, row.stars, *cells])
    return table


def _name(user: User) -> str:
    """A card account's made-up name would tell its teacher nothing."""
    return user.pupil_name or user.username


def _puzzle_cells(outcome: Outcome, zone: ZoneInfo) -> list[Cell]:
    helped = "yes" if outcome.helped else "no"
    return [_status([outcome]), outcome.stars, outcome.presses, outcome.par, helped, _finished([outcome], zone)]


def gradebook_table(league: League, assignments: Sequence[Assignment]) -> Table:
    """Each member's totals, and then eight columns for each assignment, headed by its number since titles repeat."""
    zone = league.zone
    counts = ("done", "out of", "on time", "stars", "used help")
    columns = ("status", *counts, f"finished ({zone})", f"due ({zone})")
    head: list[Cell] = ["Name", "Label", *(f"Total {count}" for count in counts)]
    head += [f"{each.number}. {each.title}: {column}" for each in assignments for column in columns]

    members = pupils_of(league)
    totals = {member: [0] * len(counts) for member in members}
    cells: dict[Membership, list[Cell]] = {member: [] for member in members}
    for batch in _batches(assignments, len(members)):
        for member, progresses in progress_by_member(members, batch).items():
            for progress in progresses:
                outcomes, numbers = progress.outcomes, _counts(progress)
                # The last minute that is on time: midnight would bear the next day's date.
                due = _local(progress.deadline - timedelta(seconds=1), zone)
                cells[member] += [_status(outcomes), *numbers, _finished(outcomes, zone), due]
                totals[member] = [total + number for total, number in zip(totals[member], numbers, strict=True)]
    return [head, *([_name(each.user), each.real_name, *totals[each], *cells[each]] for each in members)]


def _batches(assignments: Sequence[Assignment], members: int) -> list[list[Assignment]]:
    batches: list[list[Assignment]] = []
    room = 0
    for assignment in assignments:
        size = members * len(assignment.puzzles)
        if not batches or size > room:
            batches.append([])
            room = OUTCOMES_AT_ONCE
        batches[-1].append(assignment)
        room -= size
    return batches


def _counts(progress: Progress) -> list[int]:
    helped = sum(outcome.helped for outcome in progress.outcomes)
    return [progress.finished, len(progress.outcomes), progress.on_time, progress.stars, helped]


def _status(outcomes: Sequence[Outcome]) -> str:
    if not outcomes:
        return "nothing to play"
    if left := [each for each in outcomes if each.first_finished is None]:
        return "from a link" if all(each.from_link for each in left) else "not finished"
    return "late" if any(each.late for each in outcomes) else "on time"


def _finished(outcomes: Sequence[Outcome], zone: ZoneInfo) -> datetime | None:
    """When the last of them was first finished, if they all are."""
    times = [each.first_finished for each in outcomes if each.first_finished]
    return _local(max(times), zone) if times and len(times) == len(outcomes) else None


def _local(moment: datetime, zone: ZoneInfo) -> datetime:
    """Without its seconds, which a spreadsheet could round up into the next day."""
    return moment.astimezone(zone).replace(tzinfo=None, second=0, microsecond=0)


def as_csv(table: Table) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    file = io.StringIO()
    csv.writer(file).writerows(map(_csv_cell, row) for row in table)
    return file.getvalue().encode("utf-8-sig")


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%d %H:%M}"
    # An apostrophe in front keeps a spreadsheet from running it.
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell


def as_xlsx(table: Table) -> bytes:
    """Every cell states its type, so a spreadsheet guesses nothing, whatever its language."""
    from xlsxwriter import Workbook  # it takes 4 MB, which most workers never need

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Gradebook")
        heading = book.add_format({"bold": True, "text_wrap": True, "bottom": 1})
        text, number, time = (
            book.add_format({"num_format": shown, "align": "left"}) for shown in ("@", "0", "yyyy-mm-dd hh:mm")
        )
        lines = 1
        for column, (title, *cells) in enumerate(zip(*table, strict=True)):
            width = _width(title, cells)
            lines = max(lines, len(textwrap.wrap(title, width)))
            sheet.set_column(column, column, width + 3)  # which allows for bold and for capitals
            sheet.write_string(0, column, title, heading)
            for row, cell in enumerate(cells, 1):
                if isinstance(cell, datetime):
                    sheet.write_datetime(row, column, cell, time)
                elif isinstance(cell, int):
                    sheet.write_number(row, column, cell, number)
                elif cell:
                    sheet.write_string(row, column, cell, text)
        sheet.set_row(0, 15 * lines)  # in points
        sheet.freeze_panes(1, 2)
        sheet.ignore_errors({"number_stored_as_text": "A:B"})
    return file.getvalue()


def _width(heading: str, cells: Iterable[Cell]) -> int:
    """In characters. A heading wraps between its words, to a few lines, and a long name is cut short."""
    lengths = [len(heading) // 3, *map(len, heading.split()), *(len(str(cell or "")) for cell in cells)]
    return min(max(8, *lengths), 30)
