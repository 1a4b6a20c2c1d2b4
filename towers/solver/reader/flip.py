"""Games of Simon Tatham's Flip: IDs, links and saved games."""

import re

from core import gf2
from core.translation import gettext
from towers.rules import formats
from towers.rules.formats import Lines
from towers.rules.plan import PlanError
from towers.solver.problem import ParsedProblem, Problem

# Unlike a size or a row's number before a colon, an ID has a link, a seed or a word of hexadecimal.
_PLAINLY_FLIP = re.compile(r"://|#\d|^[\dx×]+[cr]?:(?:[01]*[2-9a-f]|[01]{4,},)|^\d+[x×]\d+[cr]?:\w", re.IGNORECASE)
_RECORD = re.compile(r"\s*([A-Z]+) *:\d+:(.*)")


def take_games(section: Lines, side: int) -> tuple[list[ParsedProblem], Lines]:
    """The games, and the section with their lines left blank."""
    if any(text.lstrip().startswith("SAVEFILE:") for _, text in section):
        return [_saved_game(section, side)], []
    ids: dict[int, list[str]] = {}
    rest: Lines = []
    parts: list[str] = []
    for number, text in section:
        bare = text.strip('",; \t')
        if formats.starts_flip_id(bare) and _PLAINLY_FLIP.search(bare):
            parts = ids[number] = [bare]
        elif parts and re.fullmatch("[0-9a-fA-F,]+", bare):  # mail and chat wrap a long ID
            parts.append(text.strip('"; \t'))
        else:
            parts = []
        rest.append((number, "" if parts else text))
    plans = {number: formats.read_flip("".join(parts), number, side) for number, parts in ids.items()}
    return [ParsedProblem(Problem.of(plan), number, is_flip=True) for number, plan in plans.items()], rest


def _saved_game(section: Lines, side: int) -> ParsedProblem:
    """The lights as they were when the game was saved."""
    records = [(number, found[1], found[2].strip()) for number, text in section if (found := _RECORD.fullmatch(text))]
    fields, line = {name: value for _, name, value in records}, section[0][0]
    is_whole = len(records) == sum(bool(text.strip()) for _, text in section)
    if not is_whole or fields.get("GAME") != "Flip" or not re.fullmatch("[1-9][0-9]{0,5}", fields.get("STATEPOS", "")):
        raise PlanError(gettext("this is not one whole saved game of Flip"), line)
    plan = formats.read_flip(f"{fields.get('CPARAMS')}:{fields.get('DESC')}", line, side)
    moves = [record for record in records if record[1] in ("MOVE", "SOLVE", "RESTART")][: int(fields["STATEPOS"]) - 1]
    cells, pressed = {f"M{column},{row}": cell for cell, (row, column) in enumerate(plan.places)}, 0
    for number, name, move in moves:
        if name == "MOVE" and move not in cells:
            raise PlanError(gettext("this is no move on the saved board"), number)
        pressed = pressed ^ gf2.mask([cells[move]]) if name == "MOVE" else pressed if name == "SOLVE" else 0
    remarks = (gettext("The moves in the saved game are already made."),) if pressed else ()
    return ParsedProblem(Problem.of(plan.pressed(pressed)), line, is_flip=True, remarks=remarks)
