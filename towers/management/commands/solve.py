import json
from argparse import ArgumentParser
from collections import Counter
from dataclasses import replace
from typing import Any

from django.core.management import BaseCommand, CommandError

from core.files import read_input
from core.text import NotTextError, counted, counted_presses, decode, normalize
from towers.rules.plan import WALL, PlanError
from towers.solver.answer import Answer, find_answer
from towers.solver.problem import NAMED_GOALS, ParsedProblem, Problem, SwitchList
from towers.solver.reader import WhichIsOnError, read_sections
from towers.solver.reader.fixed import SOUNDS_CLASSIC
from towers.solver.repairs import find_repairs
from towers.solver.wording import Wording

MAX_FAULTS = 50
MAX_REPAIRED = 4096  # lights; with more, looking for repairs takes as long as solving did
MAX_REPAIRS = 3  # of each kind
TOO_COSTLY = "it has too many solutions to prove which is the shortest; add --any for one that may be longer"
TRY_CLASSIC = "If this is Lights Out as it is written elsewhere, with one mark for on and one for off, add --classic."


class Command(BaseCommand):
    help = (
        "Solve boards and lists of switches, given as text or Flip IDs and separated by lines of ---. "
        "Example: solve board.txt --classic --json"
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a file of puzzles, or - for standard input")
        parser.add_argument("--json", action="store_true", help="print a line of JSON for each puzzle")
        parser.add_argument(
            "--classic",
            action="store_true",
            help="read Lights Out as others write it: two marks, all off wanted",
        )
        parser.add_argument("--on", default="", metavar="MARK", help="the mark of a lit light; implies --classic")
        parser.add_argument("--goal", choices=NAMED_GOALS, help="the goal of every puzzle, whatever its text says")
        parser.add_argument("--any", action="store_true", help="where par is out of reach, give some other solution")

    def handle(self, file: str, on: str, goal: str | None, **options: Any) -> None:
        classic, failed = options["classic"] or bool(on), False
        puzzles = self._read(file, classic, on, goal)
        self._print_notes(file, puzzles)
        for number, puzzle in enumerate(puzzles):
            answer = find_answer(puzzle.problem.circuit)
            is_withheld = not answer.proved and not options["any"]
            if options["json"]:
                fields = {"windows": puzzle.problem.windows, "nullity": answer.nullity, "par": answer.par}
                presses = {"presses": None, "error": TOO_COSTLY} if is_withheld else {"presses": answer.presses}
                self.stdout.write(json.dumps(fields | presses))
            else:
                if number:
                    self.stdout.write()  # a blank line between answers
                self.stdout.write(_as_text(puzzle, answer, is_withheld, classic))
            if is_withheld:
                self.stderr.write(f"{file}:{puzzle.line}: {TOO_COSTLY}")
                failed = True
        if failed:
            raise SystemExit(1)

    def _read(self, file: str, classic: bool, on: str, goal: str | None) -> list[ParsedProblem]:
        """Every puzzle is read before any is solved, so that a faulty file prints no half of an answer."""
        puzzles, faults = [], []
        try:
            # NUL is spacing: a board of dots in UTF-16 has no letters for its encoding to be known by.
            text = normalize(decode(read_input(file), keeps_words=False).replace("\0", ""))
            for each in read_sections(text, on, classic=classic):
                if isinstance(checked := _with_goal(each, goal), PlanError):
                    faults.append(_fault(file, checked))
                else:
                    puzzles.append(checked)
                if len(faults) == MAX_FAULTS:
                    break
        except NotTextError as error:
            raise CommandError(f"{file}: {error}") from None
        except PlanError as error:
            raise CommandError(_fault(file, error)) from None
        if faults:
            self.stderr.write("\n".join(faults if classic or "lights:" in text.lower() else [*faults, TRY_CLASSIC]))
            raise SystemExit(1)
        return puzzles

    def _print_notes(self, file: str, puzzles: list[ParsedProblem]) -> None:
        """Each note once, at the first puzzle that has it."""
        lines: dict[str, int] = {}
        for puzzle in puzzles:
            for note in puzzle.notes:
                lines.setdefault(note, puzzle.line)
        for note, line in lines.items():
            self.stderr.write(f"{file}:{line}: note: {note}")


def _with_goal(puzzle: ParsedProblem | PlanError, goal: str | None) -> ParsedProblem | PlanError:
    if isinstance(puzzle, PlanError) or not goal:
        return puzzle
    problem = replace(puzzle.problem, goal=goal)
    try:
        problem.check(puzzle.line)
    except PlanError as error:
        return error
    return replace(puzzle, problem=problem, remarks=tuple(each for each in puzzle.remarks if each != SOUNDS_CLASSIC))


def _fault(file: str, error: PlanError) -> str:
    cause = error.cause
    if isinstance(error, WhichIsOnError):
        cause += f"; name the mark that is on, as in --on {error.marks[0]}"
    return f"{file}:{error.line}: {cause}" if error.line else f"{file}: {cause}"


def _as_text(puzzle: ParsedProblem, answer: Answer, is_withheld: bool, classic: bool) -> str:
    problem, wording = puzzle.problem, Wording(puzzle)
    head = (
        f"{counted(problem.windows, 'window' if isinstance(problem, Problem) else 'light')}, nullity {answer.nullity}"
    )
    read_as = f"Read “{puzzle.name}” as {wording.sentence}" if puzzle.name else f"Read as {wording.sentence}"
    if isinstance(problem, Problem) and not classic and problem.states == 2:
        jams, walls = len(problem.circuit.jammed), problem.height * problem.width - problem.windows
        read_as += f", {counted(jams, 'jammed switch', 'jammed switches')}, {counted(walls, 'wall')}"
    if answer.presses is None:
        return f"{head}: no solution. {read_as}.{_repairs(wording)}"
    if is_withheld:
        return f"{head}: par is out of reach. {read_as}."
    length = counted_presses(len(answer.presses))
    verdict = f"par {answer.par}" if answer.proved else f"{length}, not proved shortest"
    return f"{head}: {verdict}, {answer.solutions_in_words}. {read_as}. {_presses(wording, answer.presses)}"


def _presses(wording: Wording, presses: list[int]) -> str:
    problem = wording.problem
    if isinstance(problem, SwitchList):
        return f"Press {wording.presses(presses) or 'nothing'}."
    how = "Press each P" if problem.states == 2 else "Press each cell as often as it says"
    times = Counter(problem.places[cell] for cell in presses)
    marks = ".P" if problem.states == 2 else ".12345"
    rows = (
        " ".join(WALL if mark == WALL else marks[times[r, c]] for c, mark in enumerate(row))
        for r, row in enumerate(problem.rows)
    )
    return "\n".join([f"{how}:", *rows])


def _repairs(wording: Wording) -> str:
    """A line each for the lights and the wires that may have been copied wrongly, and the goals within reach."""
    problem = wording.problem
    if problem.windows > MAX_REPAIRED:
        return ""
    repairs = find_repairs(problem.circuit, with_wires=isinstance(problem, SwitchList))
    return "".join(
        [
            _one_of("It can be solved if", [wording.light_repair(*each) for each in repairs.lights]),
            _one_of("It can be solved if", [wording.wire_repair(*each) for each in repairs.wires]),
            _one_of("The lights can be brought to", [wording.all_in(each) for each in repairs.goals]),
        ]
    )


def _one_of(opening: str, choices: list[str]) -> str:
    others = f" (or {len(choices) - MAX_REPAIRS:,} more like these)" if len(choices) > MAX_REPAIRS else ""
    return f"\n{opening} {', or '.join(choices[:MAX_REPAIRS])}{others}." if choices else ""
