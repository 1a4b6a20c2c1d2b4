import json
from argparse import ArgumentParser
from collections import Counter
from dataclasses import replace
from typing import Any

from django.core.management import BaseCommand, CommandError

from core.files import read_input
from core.text import NotTextError, counted, counted_presses, decode, normalize
from towers.rules.formats import split_plans
from towers.rules.plan import GOALS, WALL, PlanError
from towers.solver.answer import Answer, find_answer
from towers.solver.classic import read_section, split_text
from towers.solver.classic.marks import WhichIsOnError
from towers.solver.problem import ParsedProblem, read_board_text

TOO_COSTLY = "it has too many solutions to prove which is the shortest; add --any for one that may be longer"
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
        boards = self._read(file, classic, on, goal)
        for note, board in {note: board for board in reversed(boards) for note in board.notes}.items():
            if classic or not goal:
                self.stderr.write(f"{file}:{board.line}: note: {note}")
        for number, board in enumerate(boards):
            answer = find_answer(board.problem.circuit)
            is_withheld = not answer.proved and not options["any"]
            if options["json"]:
                fields = {"windows": board.problem.windows, "nullity": answer.nullity, "par": answer.par}
                presses = {"presses": None, "error": TOO_COSTLY} if is_withheld else {"presses": answer.presses}
                self.stdout.write(json.dumps(fields | presses))
            else:
                if number:
                    self.stdout.write()  # a blank line between answers
                self.stdout.write(_as_text(board, answer, is_withheld, classic))
            if is_withheld:
                self.stderr.write(f"{file}:{board.line}: {TOO_COSTLY}")
                failed = True
        if failed:
            raise SystemExit(1)

    def _read(self, file: str, classic: bool, on: str, goal: str | None) -> list[ParsedProblem]:
        """Every board is read before any is solved, so that a faulty file prints no half of an answer."""
        try:
            # NUL is spacing: a board of dots in UTF-16 has no letters for its encoding to be known by.
            text = normalize(decode(read_input(file), keeps_words=False).replace("\0", ""))
            sections: list[Any] = split_text(text) if classic else split_plans(text)
        except NotTextError as error:
            raise CommandError(f"{file}: {error}") from None
        except PlanError as error:
            raise CommandError(_fault(file, error)) from None
        boards, faults = [], []
        # Each section is read apart, so that every faulty one can be named.
        for lines in sections:
            try:
                for board in read_section(lines, on) if classic else [read_board_text(lines)]:
                    problem = replace(board.problem, goal=goal or board.problem.goal)
                    problem.check(line=board.line)
                    boards.append(replace(board, problem=problem))
            except PlanError as error:
                faults.append(_fault(file, error))
        if faults:
            self.stderr.write("\n".join(faults[:50] if classic else [*faults[:50], TRY_CLASSIC]))
            raise SystemExit(1)
        return boards


def _fault(file: str, error: PlanError) -> str:
    cause = error.cause
    if isinstance(error, WhichIsOnError):
        cause += f"; name the mark that is on, as in --on {error.marks[0]}"
    return f"{file}:{error.line}: {cause}" if error.line else f"{file}: {cause}"


def _as_text(board: ParsedProblem, answer: Answer, is_withheld: bool, classic: bool) -> str:
    problem = board.problem
    head = f"{counted(problem.windows, 'window')}, nullity {answer.nullity}"
    read_as = f"Read “{board.name}” as {board.sentence}" if board.name else f"Read as {board.sentence}"
    if not classic and problem.states == 2:
        jams, walls = len(problem.circuit.jammed), problem.height * problem.width - problem.windows
        read_as += f", {counted(jams, 'jammed switch', 'jammed switches')}, {counted(walls, 'wall')}"
    if answer.presses is None:
        return f"{head}: no solution. {read_as}."
    if is_withheld:
        return f"{head}: par is out of reach. {read_as}."
    length = counted_presses(len(answer.presses))
    verdict = f"par {answer.par}" if answer.proved else f"{length}, not proved shortest"
    how = "Press each P" if problem.states == 2 else "Press each cell as often as it says"
    times = Counter(problem.places[cell] for cell in answer.presses)
    marks = ".P" if problem.states == 2 else ".12345"
    rows = (
        " ".join(WALL if mark == WALL else marks[times[r, c]] for c, mark in enumerate(row))
        for r, row in enumerate(problem.rows)
    )
    return "\n".join([f"{head}: {verdict}, {answer.solutions_in_words}. {read_as}. {how}:", *rows])
