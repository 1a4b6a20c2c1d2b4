"""How it works. Every figure on the page is computed here, by the code that the games run on."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from albums.display import game_album
from core import gf2
from lanterns.rules import factors_of, primes_in, sieve
from towers.diagram import diagram
from towers.grid import GRID, grid_deal
from towers.rules.generators import OUTLINES, SIZES, Kind, cleared, deal_grid, grow_logic, lit_outline
from towers.rules.hints import reasoned_hint
from towers.rules.plan import DARK, Plan
from towers.rules.reasoning import Step, chase_table, chased, elimination
from towers.rules.tower import Tower
from towers.rules.wiring import WIRINGS, wiring_label

THREE_BY_THREE, FIVE_BY_FIVE = Plan((DARK * 3,) * 3), cleared(5)
SWITCHES = "ABCDEFGHI"
CORNER, EDGE, CENTRE = 0, 1, 4  # cells of the 3×3
TO_FACTOR = 2041
SMALL_GRID, CELLS = (3, "easy", 1), (0, 1, 4)  # the board, and the presses, whose address is explained


@require_safe
def how_it_works(request: HttpRequest) -> HttpResponse:
    figures = _figures(get_language())
    return render(request, "pages/how_it_works.html", figures | _elimination(request) | _quiet(request))


def _choice(request: HttpRequest, name: str, count: int) -> int:
    """A number from the query, or 0 if it is not one below `count`."""
    text = request.GET.get(name, "")
    return int(text) if text in map(str, range(count)) else 0


def _elimination(request: HttpRequest) -> dict[str, Any]:
    steps = list(elimination(THREE_BY_THREE))
    number = _choice(request, "step", len(steps))
    step = steps[number]
    rows = [
        (_row_class(step, row), [(equation >> bit) & 1 for bit in range(len(SWITCHES) + 1)])
        for row, equation in enumerate(step.equations)
    ]
    return {
        "step": number,
        "last_step": len(steps) - 1,
        "rows": rows,
        "switch": SWITCHES[step.pivot or 0],
        "swapped": None if step.swapped_with is None else step.swapped_with + 1,
        "added": [row + 1 for row in step.added_to],
    }


def _row_class(step: Step, row: int) -> str:
    if row == step.pivot:
        return "pivot"
    return "added" if row in step.added_to else ""


def _quiet(request: HttpRequest) -> dict[str, Any]:
    """A quiet pattern that the reader presses, one switch at a time."""
    patterns = list(gf2.walk(0, FIVE_BY_FIVE.system.quiet_patterns))[1:]
    which = _choice(request, "quiet", len(patterns))
    text = request.GET.get("pressed", "")
    pressed = int(text) & FIVE_BY_FIVE.everything if text.isascii() and text.isdigit() and len(text) < 10 else 0
    left = patterns[which] ^ pressed

    def link(place: tuple[int, int]) -> str:
        after = pressed ^ (1 << FIVE_BY_FIVE.places.index(place))
        return f"?quiet={which}&pressed={after}#quiet"

    return {
        "which": which,
        "patterns": [
            diagram(FIVE_BY_FIVE, _("Quiet pattern %(number)s") % {"number": n}, pattern)
            for n, pattern in enumerate(patterns, 1)
        ],
        "pressing": diagram(FIVE_BY_FIVE.pressed(pressed), _("Press the marked switches"), left, link=link),
        "left": left.bit_count(),
        "made": pressed.bit_count(),
        "still_on": FIVE_BY_FIVE.pressed(pressed).lit.bit_count(),
    }


@cache
def _figures(language: str) -> dict[str, Any]:
    """Those that the reader cannot change. Their labels are words, so each language has its own."""
    corner, centre = 1 << CORNER, 1 << CENTRE
    orders = [
        [(diagram(THREE_BY_THREE.pressed(done), _after(done.bit_count()), last)) for done, last in ((a, a), (a | b, b))]
        for a, b in ((corner, centre), (centre, corner))
    ]
    answer = Tower.of(THREE_BY_THREE).shortest.nearest()
    lone, example = FIVE_BY_FIVE.flipped(1), deal_grid(5, "normal", 1).plan
    strip = Plan((DARK * 5,))
    return {
        "by_hand": _steps_by_hand(),
        "orders": orders,
        "switches": SWITCHES,
        "sums": [
            " + ".join(SWITCHES[s] for s in gf2.bits(THREE_BY_THREE.reach[window])) for window in (CORNER, EDGE, CENTRE)
        ],
        "answer": diagram(THREE_BY_THREE, _("The solution"), answer),
        "answer_switches": [SWITCHES[switch] for switch in gf2.bits(answer)],
        "impossible": diagram(
            lone, _("One lamp on in a corner"), FIVE_BY_FIVE.system.obstruction(lone.wrong) or 0, "proof"
        ),
        "sizes": [(size, 1 << cleared(size).system.nullity) for size in SIZES],
        "boards": 1 << FIVE_BY_FIVE.windows,
        "solvable": 1 << FIVE_BY_FIVE.system.rank,
        "sutner": [_lit_from_dark(outline, wiring) for outline, wiring in zip(OUTLINES, WIRINGS, strict=True)],
        "chase": [
            diagram(example, _("A board before the chase")),
            diagram(chased(example), _("After it, only the bottom row is on")),
        ],
        "chase_table": [
            (diagram(strip.flipped(bottom), _lamps_on(bottom)), diagram(strip, _("The top row"), top))
            for bottom, top in sorted(chase_table(FIVE_BY_FIVE).items())
        ],
        **_sieve(),
        "address": _position_as_address(),
        "move": _move_as_commands(),
    }


def _after(presses: int) -> str:
    return ngettext("After %(count)s press", "After %(count)s presses", presses) % {"count": presses}


def _lit_from_dark(outline: str, wiring: str) -> dict[str, object]:
    lit = Plan(lit_outline(outline, 5, 5), wiring)
    tower = Tower.of(lit.flipped(lit.everything))
    return {
        "wiring": wiring_label(wiring),
        "par": tower.par,
        "picture": diagram(
            tower.plan, _("%(wiring)s wiring") % {"wiring": wiring_label(wiring)}, tower.shortest.nearest()
        ),
    }


def _lamps_on(cells: int) -> str:
    columns = ", ".join(_("column %(number)s") % {"number": cell + 1} for cell in gf2.bits(cells))
    return _("On: %(columns)s") % {"columns": columns}


def _sieve() -> dict[str, Any]:
    found = sieve(TO_FACTOR)
    rows = zip(found.bases, found.row.numbers, found.row.flames, strict=True)
    return {
        "sieve": found,
        "relations": [
            (base, number, factors_of(number), primes_in(flames), (found.chosen >> index) & 1)
            for index, (base, number, flames) in enumerate(rows)
        ],
    }


def _steps_by_hand() -> dict[int, dict[str, str]]:
    """By depth, the first such step in a tower that no address deals. Closed switches are drawn as jammed."""
    tower = grow_logic(Kind("plus", 3, (4, 4), (4, 4)), "by hand")
    examples: dict[int, dict[str, str]] = {}
    position = marks = 0
    while not tower.is_won(position):
        hint = reasoned_hint(tower, position, marks)
        plan = tower.plan.pressed(position).with_jammed(tower.plan.jammed | position | marks)
        picture = diagram(plan, _("A tower, part solved"), ringed=hint.because, boxed=1 << hint.cell)
        examples.setdefault(hint.because.bit_count(), {"picture": picture, "words": hint.words})
        if hint.leave:
            marks |= 1 << hint.cell
        else:
            position |= 1 << hint.cell
    return examples


def _position_as_address() -> dict[str, Any]:
    deal, position = grid_deal(*SMALL_GRID), gf2.mask(CELLS)
    return {
        "picture": diagram(deal.puzzle.plan.pressed(position), _("A grid after three presses"), position),
        "cells": CELLS,
        "binary": f"{position:09b}",
        "hex": f"{position:x}",
        "url": GRID.reverse("position", deal, position=position),
    }


def _move_as_commands() -> dict[str, str]:
    deal, position = grid_deal(*SMALL_GRID), 1 << CELLS[0]
    _album, source = game_album(GRID, deal, (CELLS[0],))
    _scene, move = source().split("\n\n")
    return {"commands": move.strip(), "url": GRID.reverse("album", deal, position=position)}
