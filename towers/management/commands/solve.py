from argparse import ArgumentParser
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from django.core.management import BaseCommand, CommandError

from core.decoding import NotTextError, decode, normalize
from core.operations.input_files import read_input
from towers.problems import own_text, report
from towers.problems.answer import find_answer
from towers.problems.classic import reader
from towers.problems.classic.marks import WhichIsOnError
from towers.problems.reading import Reading
from towers.rules.formats import Lines, split_plans
from towers.rules.plan import GOALS, PlanError

TRY_CLASSIC = "If this is Lights Out as it is written elsewhere, with one mark for on and one for off, add --classic."


class Command(BaseCommand):
    help = (
        "Solve boards, given as text or Flip IDs and separated by lines of ---. "
        "Example: solve board.txt --classic --json"
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a file of boards, or - for standard input")
        parser.add_argument("--json", action="store_true", help="print a line of JSON for each board")
        parser.add_argument(
            "--classic",
            action="store_true",
            help="read Lights Out as others write it: two marks, all off wanted",
        )
        parser.add_argument("--on", default="", metavar="MARK", help="the mark of a lit light; implies --classic")
        parser.add_argument("--goal", choices=GOALS, help="the goal of every board, whatever its text says")
        parser.add_argument("--any", action="store_true", help="where par is out of reach, give some other solution")

    def handle(self, file: str, on: str, goal: str | None, **options: Any) -> None:
        classic, failed = options["classic"] or bool(on), False
        readings = self._read(file, classic, on, goal)
        for note, reading in {reading.note: reading for reading in reversed(readings) if reading.note}.items():
            if classic or not goal:
                self.stderr.write(f"{file}:{reading.line}: note: {note}")
        for number, reading in enumerate(readings):
            answer = find_answer(reading.problem)
            if options["json"]:
                self.stdout.write(report.as_json(reading, answer, options["any"]))
            else:
                if number:
                    self.stdout.write()  # a blank line between answers
                self.stdout.write(report.as_text(reading, answer, options["any"], classic))
            if not answer.proved and not options["any"]:
                self.stderr.write(f"{file}:{reading.line}: {report.TOO_COSTLY}")
                failed = True
        if failed:
            raise SystemExit(1)

    def _read(self, file: str, classic: bool, on: str, goal: str | None) -> list[Reading]:
        """Every board is read before any is solved, so that a faulty file prints no half of an answer."""
        readings, faults = [], []
        try:
            sections = _sections(_text_of(file), classic, on)
        except PlanError as error:
            raise CommandError(_fault(file, error)) from None
        for read in sections:
            try:
                readings += [_checked(reading, goal) for reading in read()]
            except PlanError as error:
                faults.append(_fault(file, error))
        if faults:
            self.stderr.write("\n".join(faults[:50] if classic else [*faults[:50], TRY_CLASSIC]))
            raise SystemExit(1)
        return readings


def _fault(file: str, error: PlanError) -> str:
    cause = error.cause
    if isinstance(error, WhichIsOnError):
        cause += f"; name the mark that is on, as in --on {error.marks[0]}"
    return f"{file}:{error.line}: {cause}" if error.line else f"{file}: {cause}"


def _text_of(file: str) -> str:
    try:
        # NUL is spacing: a board of dots in UTF-16 has no letters for its encoding to be known by.
        return normalize(decode(read_input(file), keeps_words=False).replace("\0", ""))
    except NotTextError as error:
        raise CommandError(f"{file}: {error}") from None


def _sections(text: str, classic: bool, on: str) -> list[Callable[[], list[Reading]]]:
    """Each is read apart, so that every faulty one can be named."""
    if classic:
        return [partial(reader.read_section, lines, on) for lines in reader.split_text(text)]
    return [partial(_read_own, lines) for lines in list(split_plans(text)) or [[]]]


def _read_own(lines: Lines) -> list[Reading]:
    return [own_text.read_board(lines)]


def _checked(reading: Reading, goal: str | None) -> Reading:
    problem = replace(reading.problem, goal=goal or reading.problem.goal)
    problem.check(line=reading.line)
    return replace(reading, problem=problem)
