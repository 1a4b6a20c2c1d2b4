"""Game IDs of Simon Tatham's Flip: `WxH:MATRIX,GRID`."""

import re

from towers.puzzle.plan import CUSTOM, DARK, LIT, MAX_SIDE, MAX_WINDOWS, Plan, PlanError
from towers.puzzle.wiring import WIRINGS

START = re.compile(r"\d+\s*[x×]\s*\d+([cr]?\s*:|[cr]#)")
_ID = re.compile(r"([0-9]{1,4})[x×]([0-9]{1,4})[cr]?:([^,]*),([^,]*)")


def read_flip(text: str, line: int | None = None) -> Plan:
    text = "".join(text.lower().split())
    if "#" in text:
        raise PlanError("this is Flip's random seed; copy the game ID instead, the one with a colon", line)
    if not (found := _ID.fullmatch(text)):
        raise PlanError("a Flip game ID reads WxH:MATRIX,GRID, with one comma", line)
    width, height = int(found[1]), int(found[2])
    count = width * height
    if not 0 < count <= MAX_WINDOWS or max(width, height) > MAX_SIDE:
        raise PlanError(f"{width}×{height} does not fit: 1 to {MAX_WINDOWS} windows, {MAX_SIDE} to a side", line)
    matrix = _field("matrix", found[3], count * count, line)
    marks = "".join(DARK if bit == "1" else LIT for bit in _field("grid", found[4], count, line))
    rows = tuple(marks[start : start + width] for start in range(0, count, width))
    wires = tuple(int(matrix[start : start + count][::-1], 2) for start in range(0, count * count, count))
    # Flip's "crosses" are the plain wiring, and a named wiring can be edited and explained.
    named = (Plan(rows, name) for name in WIRINGS)
    return next((plan for plan in named if plan.reach == wires), Plan(rows, CUSTOM, wires=wires))


def write_flip(plan: Plan) -> str:
    """Flip has no jams and one goal, so a jammed switch is written with no wires and `wrong` as dark."""
    count = plan.windows
    wires = (reach if (plan.pressable >> switch) & 1 else 0 for switch, reach in enumerate(plan.reach))
    matrix = "".join(f"{reach:0{count}b}"[::-1] for reach in wires)
    return f"{plan.width}x{plan.height}:{_hex(matrix)},{_hex(f'{plan.wrong:0{count}b}'[::-1])}"


def _field(name: str, digits: str, length: int, line: int | None) -> str:
    if stray := re.search("[^0-9a-f]", digits):
        raise PlanError(f"the Flip {name} holds “{stray[0]}”, which is no hexadecimal digit", line)
    if len(digits) != (wanted := -(-length // 4)):
        raise PlanError(f"the Flip {name} has {len(digits)} digits where this size needs {wanted}", line)
    return f"{int(digits, 16):0{wanted * 4}b}"[:length]


def _hex(binary: str) -> str:
    digits = -(-len(binary) // 4)
    return f"{int(binary.ljust(digits * 4, '0'), 2):0{digits}x}"
