"""Reading puzzles from text. Every character is a cell, structure, a setting or a harmless remark, or it is refused.

`sections` cuts the text. `switches`, `flip` and `own` read the fixed forms. Any other section is classic text, which
`classic` takes through `lines` (margins, comments), `literals` (code), `cells`, `drawings` (frames, labels), `words`
(settings, remarks), `marks` (which symbols are cells), and `layout` and `sizes` (rows into boards).
"""

from collections.abc import Iterator, Mapping

from core.translation import gettext
from towers.rules.formats import bare, split_plans
from towers.rules.plan import PlanError
from towers.solver.problem import LARGEST_SIDE, ParsedProblem, Problem
from towers.solver.reader import flip, switches
from towers.solver.reader.classic import read_classic
from towers.solver.reader.lines import plain_lines
from towers.solver.reader.marks import EXAMPLE, WhichIsOnError
from towers.solver.reader.own import read_board_text
from towers.solver.reader.sections import split_sections

__all__ = ["WhichIsOnError", "read_sections", "read_text"]


def read_text(
    text: str, on: str = "", defaults: Mapping[str, str] = {}, side: int = LARGEST_SIDE
) -> list[ParsedProblem]:
    """`defaults` hold for grids unless the text has its own. Raises PlanError, which may be a WhichIsOnError."""
    problems = []
    for each in read_sections(text, on, defaults, side):
        if isinstance(each, PlanError):
            raise each
        problems.append(each)
    return problems


def read_sections(
    text: str, on: str = "", defaults: Mapping[str, str] = {}, side: int = LARGEST_SIDE, classic: bool = True
) -> Iterator[ParsedProblem | PlanError]:
    """Yields each problem, or a faulty section's error. Without `classic`, grids are in our own board text."""
    lines, on = plain_lines(text), plain_lines(on)[0][1].strip()
    plans = [] if classic else [lines[plan[0][0] - 1 : plan[-1][0]] if plan else lines for plan in split_plans(text)]
    sections, key = plans or split_sections(lines), dict[str, str]()
    for section in sections:
        try:
            if switches.is_list(section):
                yield from switches.read_lists(section)
                continue
            problems, rest = flip.take_games(section, side)
            if classic and rest:
                problems += read_classic(rest, on, defaults, key, is_alone=len(sections) == 1)
            elif not problems or any(bare(line) for _, line in rest):
                problems.append(read_board_text(rest, side))
            if not problems:
                raise PlanError(gettext("there is no board here") + ". " + gettext(EXAMPLE), section[0][0])
            for each in problems:
                assert isinstance(each.problem, Problem)
                each.problem.check(each.line, side)
            yield from sorted(problems, key=lambda each: each.line)
        except PlanError as error:
            yield error
