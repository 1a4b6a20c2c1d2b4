"""A whole plan as a word that fits in an address.

Version 1 is base 32 of: version, size, wiring and goal (a byte each), the cells as one base-5 number,
the wires of a custom wiring, and two bytes of CRC-32 that catch an address cut short or mistyped.
"""

import base64
import zlib
from math import ceil

from towers.puzzle.plan import CUSTOM, GOALS, MARKS, MAX_WINDOWS, WALL, Plan, PlanError

_VERSION = 1
# The order is part of the format.
_WIRINGS = ("plus", "diagonal", "ring", "knight", "wrap", "rook", CUSTOM)


def encode(plan: Plan) -> str:
    cells = int("".join(str(MARKS.index(mark)) for row in plan.rows for mark in row), 5)
    size = ((plan.height - 1) << 4) | (plan.width - 1)
    body = bytes([_VERSION, size, (_WIRINGS.index(plan.wiring) << 1) | GOALS.index(plan.goal)])
    body += cells.to_bytes(_cell_bytes(plan.height * plan.width), "big")
    body += b"".join(wires.to_bytes(ceil(plan.windows / 8), "big") for wires in plan.wires)
    return base64.b32encode(body + _checksum(body)).decode().rstrip("=").lower()


def own_name(plan: Plan) -> str:
    """The name of the tower that plays this plan, as in its address."""
    return f"own-{encode(plan)}"


def decode(code: str) -> Plan:
    """Raises PlanError for a broken code. The size is not checked, as a plan being painted may be too large."""
    try:
        plan = _unpack(base64.b32decode(code.upper() + "=" * (-len(code) % 8)))
    except (ValueError, IndexError):
        plan = None
    # Writing it again checks version, length and checksum at once, and leaves each plan one code.
    if plan is None or encode(plan) != code.lower():
        raise PlanError("the code is broken; it may have been cut short or mistyped when it was copied")
    return plan


def _unpack(data: bytes) -> Plan | None:
    height, width = (data[1] >> 4) + 1, (data[1] & 15) + 1
    count = height * width
    wiring, goal = _WIRINGS[data[2] >> 1], GOALS[data[2] & 1]
    end = 3 + _cell_bytes(count)
    cells = int.from_bytes(data[3:end], "big")
    marks = "".join(MARKS[cells // 5**power % 5] for power in reversed(range(count)))
    rows = tuple(marks[start : start + width] for start in range(0, count, width))
    if wiring != CUSTOM:
        return Plan(rows, wiring, goal)
    if count > MAX_WINDOWS or WALL in marks:
        return None
    each = ceil(count / 8)
    wires = (int.from_bytes(data[end + i * each : end + (i + 1) * each], "big") for i in range(count))
    return Plan(rows, wiring, goal, tuple(reach & ((1 << count) - 1) for reach in wires))


def _cell_bytes(count: int) -> int:
    return ceil(int(5**count - 1).bit_length() / 8)


def _checksum(body: bytes) -> bytes:
    return (zlib.crc32(body) & 0xFFFF).to_bytes(2, "big")
