"""Game IDs of Simon Tatham's Flip: `WxH:MATRIX,GRID`, alone or in a link. A square game may give one side only."""

import re
from collections.abc import Sequence
from math import ceil
from urllib.parse import unquote

from core import gf2
from towers.puzzle.plan import CUSTOM, DARK, LIT, MAX_SIDE, Plan, PlanError
from towers.puzzle.wiring import WIRINGS, Wiring

_LINK = re.compile(r"<?https?://\S*?(?:#|[?&]id=)")
_START = re.compile(r"\d+(?:\s*[x×]\s*\d+)?[cr]?\s*:|\d+(?:[x×]\d+)?[cr]?#\d{3}|\d+[x×]\d+[cr]?#")
_ID = re.compile(r"([0-9]{1,4})(?:[x×]([0-9]{1,4}))?[cr]?:([^,]*),([^,]*)")
_SEED = (
    "this is Flip’s random seed, which only Flip can turn into a board. Copy the full game ID, the one with a colon: "
    "on Flip’s web page it is the link “by game ID”, and in the app it is under Game, then Specific"
)


def starts_id(line: str) -> bool:
    return bool(_START.match(_without_link(line)))


def read_flip(text: str, line: int | None = None, side: int = MAX_SIDE) -> Plan:
    text = _without_link("".join(text.split()))
    if "#" in text:
        raise PlanError(_SEED, line)
    if not (found := _ID.fullmatch(text)):
        raise PlanError("a Flip game ID reads WxH:MATRIX,GRID, with one comma", line)
    width, height = int(found[1]), int(found[2] or found[1])
    count = width * height
    if not count or max(width, height) > side:
        raise PlanError(f"{width}×{height} does not fit: a side has 1 to {side} cells", line)
    wires = read_matrix(found[3], count, line)
    marks = "".join(DARK if bit == "1" else LIT for bit in _field("grid", found[4], count, line))
    rows = tuple(marks[start : start + width] for start in range(0, count, width))
    # Flip's "crosses" are the plain wiring, and a named wiring can be edited and explained.
    for name, wiring in WIRINGS.items():
        if _is_wired_as(wiring, wires, height, width):
            return Plan(rows, name)
    return Plan(rows, CUSTOM, wires=wires)


def read_matrix(digits: str, count: int, line: int | None = None) -> tuple[int, ...]:
    matrix = _field("matrix", digits, count * count, line)
    return tuple(int(matrix[start : start + count][::-1], 2) for start in range(0, count * count, count))


def write_matrix(wires: Sequence[int]) -> str:
    return _hex("".join(f"{reach:0{len(wires)}b}"[::-1] for reach in wires))


def write_flip(plan: Plan) -> str:
    """Flip has no jams and one goal, so a jammed switch gets no wires, and windows that must change are dark."""
    wires = [reach if (plan.pressable >> switch) & 1 else 0 for switch, reach in enumerate(plan.reach)]
    return f"{plan.width}x{plan.height}:{write_matrix(wires)},{_hex(f'{plan.wrong:0{plan.windows}b}'[::-1])}"


def _without_link(text: str) -> str:
    text = text.lower()
    link = _LINK.match(text)
    return unquote(text[link.end() :]).removesuffix(">") if link else text


def _is_wired_as(wiring: Wiring, wires: tuple[int, ...], height: int, width: int) -> bool:
    for switch, reach in enumerate(wires):
        ends = wiring.reach(divmod(switch, width), height, width)
        if reach != gf2.mask(r * width + c for r, c in ends if 0 <= r < height and 0 <= c < width):
            return False
    return True


def _field(name: str, digits: str, length: int, line: int | None) -> str:
    if stray := re.search("[^0-9a-f]", digits):
        raise PlanError(f"the Flip {name} holds “{stray[0]}”, which is no hexadecimal digit", line)
    if len(digits) != (wanted := ceil(length / 4)):
        raise PlanError(f"the Flip {name} has {len(digits)} digits where this size needs {wanted}", line)
    return f"{int(digits, 16):0{wanted * 4}b}"[:length]


def _hex(binary: str) -> str:
    digits = ceil(len(binary) / 4)
    return f"{int(binary.ljust(digits * 4, '0'), 2):0{digits}x}"
