import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from core import gf2
from core.decoding import NotTextError, decode, normalize
from core.operations.input_files import read_input
from core.text import counted
from towers.puzzle.plan import WALL, Plan, PlanError
from towers.puzzle.plan_text import read_lines, split_plans
from towers.puzzle.tower import solve


class Command(BaseCommand):
    help = "Solve boards, given as text or Flip IDs and separated by lines of ---. Example: solve board.txt --json"
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a file of boards, or - for standard input")
        parser.add_argument("--json", action="store_true", help="print a line of JSON for each board")

    def handle(self, file: str, **options: Any) -> None:
        for number, (line, plan) in enumerate(self._read(file)):
            try:
                shortest = solve(plan)
            except gf2.TooCostlyError as error:
                raise CommandError(f"{file}:{line}: {error}") from None
            presses = shortest.nearest() if shortest else None
            if options["json"]:
                self.stdout.write(_as_json(plan, presses))
                continue
            if number:
                self.stdout.write()  # a blank line between answers
            self.stdout.write(_as_text(plan, presses))

    def _read(self, file: str) -> list[tuple[int, Plan]]:
        """All of them before any is solved, so that a faulty file prints no half of an answer."""
        try:
            # NUL is spacing: a board of dots in UTF-16 has no letters for its encoding to be known by.
            text = normalize(decode(read_input(file)).replace("\0", ""))
        except NotTextError as error:
            raise CommandError(f"{file}: {error}") from None
        plans, faults = [], []
        for lines in list(split_plans(text)) or [[]]:
            try:
                plan = read_lines(lines)
                plans.append((lines[0][0], plan))
            except PlanError as error:
                faults.append(f"{file}:{error.line}: {error.cause}" if error.line else f"{file}: {error.cause}")
        if faults:
            self.stderr.write("\n".join(faults[:50]))
            raise SystemExit(1)
        return plans


def _as_json(plan: Plan, presses: int | None) -> str:
    cells = None if presses is None else list(gf2.bits(presses))
    par = None if cells is None else len(cells)
    return json.dumps({"windows": plan.windows, "nullity": plan.system.nullity, "par": par, "presses": cells})


def _as_text(plan: Plan, presses: int | None) -> str:
    head = f"{counted(plan.windows, 'window')}, nullity {plan.system.nullity}"
    if presses is None:
        return f"{head}: no solution."
    pressed = {plan.places[cell] for cell in gf2.bits(presses)}
    rows = (
        " ".join("P" if (r, c) in pressed else WALL if mark == WALL else "." for c, mark in enumerate(row))
        for r, row in enumerate(plan.rows)
    )
    solutions = counted(1 << plan.system.nullity, "solution")
    return "\n".join([f"{head}: par {len(pressed)}, {solutions}. Press each P:", *rows])
