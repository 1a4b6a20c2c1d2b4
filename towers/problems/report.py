"""What the `solve` command prints for a board."""

import json
from collections import Counter

from core.text import counted, counted_presses
from towers.problems.answer import Answer
from towers.problems.reading import Reading
from towers.rules.plan import WALL

TOO_COSTLY = "it has too many solutions to prove which is the shortest; add --any for one that may be longer"


def as_json(reading: Reading, answer: Answer, any_solution: bool) -> str:
    fields = {"windows": reading.problem.windows, "nullity": answer.nullity, "par": answer.par}
    if answer.proved or any_solution:
        return json.dumps({**fields, "presses": answer.presses})
    return json.dumps({**fields, "presses": None, "error": TOO_COSTLY})


def as_text(reading: Reading, answer: Answer, any_solution: bool, classic: bool) -> str:
    problem = reading.problem
    head = f"{counted(problem.windows, 'window')}, nullity {answer.nullity}"
    read_as = f"Read as {reading.sentence}"
    if reading.name:
        read_as = f"Read “{reading.name}” as {reading.sentence}"
    if not classic and problem.states == 2:
        walls = problem.height * problem.width - problem.windows
        read_as += f", {counted(len(problem.jammed), 'jammed switch', 'jammed switches')}, {counted(walls, 'wall')}"
    if answer.presses is None:
        return f"{head}: no solution. {read_as}."
    if not answer.proved and not any_solution:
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
