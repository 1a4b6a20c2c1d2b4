"""The three ways in which a plan is written: board text, a game ID of Simon Tatham's Flip, and our own code."""

import base64
import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from math import ceil
from urllib.parse import unquote

from core import gf2
from core.text import join_with_and, shorten
from core.translation import gettext as _
from core.translation import gettext_noop, ngettext
from towers.rules.plan import CUSTOM, DARK, GOALS, LIT, MARKS, MAX_SIDE, MAX_WINDOWS, WALL, Plan, PlanError
from towers.rules.wiring import WIRINGS

Lines = list[tuple[int, str]]
Choices = Mapping[str, tuple[str, ...]]

SETTINGS = {"wiring": tuple(WIRINGS), "goal": GOALS}
# Spreadsheets add the quotes; word processors turn three dots or hyphens into one character.
_BETWEEN_CELLS = re.compile(r'[\s,;"]')
_SPELLINGS = str.maketrans({"0": DARK, "1": LIT, "…": DARK * 3})
_DIVIDER = re.compile("-{3,}|[\u2013\u2014]-?")


def read_plan(text: str, goal: str = "lit") -> Plan:
    """Reads one plan that fits a tower. `goal` applies if the text names none."""
    first, *others = split_plans(text)
    if others:
        raise PlanError(_("a second board starts here; give one at a time"), others[0][0][0])
    plan = read_lines(first, goal)
    plan.check_size(first[0][0])
    return plan


def split_plans(text: str) -> list[Lines]:
    """The numbered, non-blank lines of each plan. A blank text is one plan of no lines, which cannot be read."""
    plans: list[Lines] = [[]]
    for number, line in enumerate(text.lower().split("\n"), 1):
        cells, line = bare(line), line.strip().strip('",; \t')
        is_divider = _DIVIDER.fullmatch(cells)
        if is_divider or (plans[-1] and starts_flip_id(line) and starts_flip_id(plans[-1][0][1])):
            plans.append([])
        if cells and not is_divider:
            plans[-1].append((number, line))
    return [lines for lines in plans if lines] or [[]]


def read_lines(lines: Lines, goal: str = "lit", side: int = MAX_SIDE) -> Plan:
    if not lines:
        raise PlanError(_("there is no board here; write a line of cells for each floor, such as .o."))
    if starts_flip_id(lines[0][1]):
        # Mail and chat wrap a long ID over several lines.
        return read_flip("".join(line for _number, line in lines), lines[0][0], side)
    settings = read_settings(lines, SETTINGS)
    rows = read_rows(lines, _read_row, side, has_walls=True)
    return Plan(rows, settings.get("wiring", "plus"), settings.get("goal", goal))


def read_settings(lines: Lines, choices: Choices) -> dict[str, str]:
    """Reads the settings, which are the lines that have a colon."""
    settings: dict[str, str] = {}
    for number, line in lines:
        name, colon, value = bare(line).partition(":")
        if not colon:
            continue
        if name not in choices:
            cause = _("“%(name)s” is no setting; there are %(names)s")
            raise PlanError(cause % {"name": shorten(name), "names": join_with_and(list(choices))}, number)
        if name == "states" and value not in choices[name]:
            facts = {"least": min(choices[name]), "most": max(choices[name]), "value": shorten(value)}
            raise PlanError(_("a board has %(least)s to %(most)s states, not “%(value)s”") % facts, number)
        if value not in choices[name]:
            facts = {"value": shorten(value), "setting": name, "choices": ", ".join(choices[name])}
            raise PlanError(_("“%(value)s” is no %(setting)s; choose from %(choices)s") % facts, number)
        if settings.setdefault(name, value) != value:
            cause = _("the %(setting)s is already set to %(value)s")
            raise PlanError(cause % {"setting": name, "value": settings[name]}, number)
    return settings


def read_rows(lines: Lines, read_row: Callable[[str, int], str], side: int, has_walls: bool = False) -> tuple[str, ...]:
    """Reads the lines that have no colon."""
    rows: list[str] = []
    for number, line in lines:
        if ":" in line:
            continue
        row = read_row(bare(line), number)
        if len(row) > side:
            cause = ngettext(
                "this row has %(count)s cell; the most is %(most)s",
                "this row has %(count)s cells; the most is %(most)s",
                len(row),
            )
            raise PlanError(cause % {"count": len(row), "most": side}, number)
        if rows and len(row) != len(rows[0]):
            cause = ngettext(
                "this row has %(count)s cells but the first has %(first)s",
                "this row has %(count)s cells but the first has %(first)s",
                len(row),
            ) % {"count": len(row), "first": len(rows[0])}
            raise PlanError(_("%(cause)s; fill gaps with #") % {"cause": cause} if has_walls else cause, number)
        if len(rows) == side:
            raise PlanError(_("the board has more than %(most)s rows") % {"most": side}, number)
        rows.append(row)
    if not rows:
        raise PlanError(_("the board has settings but no rows of cells"), lines[-1][0])
    return tuple(rows)


def bare(line: str) -> str:
    return _BETWEEN_CELLS.sub("", line)


def write_plan(plan: Plan) -> str:
    if plan.wiring == CUSTOM:
        return write_flip(plan) + "\n"
    settings = []
    if plan.wiring != "plus":
        settings.append(f"wiring: {plan.wiring}")
    if plan.goal != "lit":
        settings.append(f"goal: {plan.goal}")
    return "".join(f"{line}\n" for line in (*settings, *plan.rows))


def _read_row(cells: str, number: int) -> str:
    row = cells.translate(_SPELLINGS)
    if stray := next((mark for mark in row if mark not in MARKS), None):
        cause = _("“%(mark)s” is no cell; use . (dark), o (lit), x and * (jammed) or # (wall)")
        raise PlanError(cause % {"mark": stray}, number)
    return row


# A Flip game ID is `WxH:MATRIX,GRID`, alone or in a link. A square game may give one side only.
_FLIP_LINK = re.compile(r"<?https?://\S*?(?:#|[?&]id=)")
_FLIP_START = re.compile(r"\d+(?:\s*[x×]\s*\d+)?[cr]?\s*:|\d+(?:[x×]\d+)?[cr]?#\d{3}|\d+[x×]\d+[cr]?#")
_FLIP_ID = re.compile(r"([0-9]{1,4})(?:[x×]([0-9]{1,4}))?[cr]?:([^,]*),([^,]*)")
_FLIP_SEED = gettext_noop(
    "this is Flip’s random seed, which only Flip can turn into a board. Copy the full game ID, the one with a colon: "
    "on Flip’s web page it is the link “by game ID”, and in the app it is under Game, then Specific"
)


def starts_flip_id(line: str) -> bool:
    return bool(_FLIP_START.match(_without_link(line)))


def read_flip(text: str, line: int | None = None, side: int = MAX_SIDE) -> Plan:
    text = _without_link("".join(text.split()))
    if "#" in text:
        raise PlanError(_(_FLIP_SEED), line)
    if not (found := _FLIP_ID.fullmatch(text)):
        raise PlanError(_("a Flip game ID reads WxH:MATRIX,GRID, with one comma"), line)
    width, height = int(found[1]), int(found[2] or found[1])
    count = width * height
    if not count or max(width, height) > side:
        cause = _("%(width)s×%(height)s does not fit: a side has 1 to %(most)s cells")
        raise PlanError(cause % {"width": width, "height": height, "most": side}, line)
    wires = read_matrix(found[3], count, line)
    marks = "".join(DARK if bit == "1" else LIT for bit in _flip_field("grid", found[4], count, line))
    rows = tuple(marks[start : start + width] for start in range(0, count, width))
    # Flip's "crosses" are the plain wiring, and a named wiring can be edited and explained.
    for name in WIRINGS:
        plan = Plan(rows, name)
        if all(gf2.mask(plan.circuit.switches[switch]) == reach for switch, reach in enumerate(wires)):
            return plan
    return Plan(rows, CUSTOM, wires=wires)


def read_matrix(digits: str, count: int, line: int | None = None) -> tuple[int, ...]:
    matrix = _flip_field("matrix", digits, count * count, line)
    return tuple(int(matrix[start : start + count][::-1], 2) for start in range(0, count * count, count))


def write_matrix(wires: Sequence[int]) -> str:
    return _hex("".join(f"{reach:0{len(wires)}b}"[::-1] for reach in wires))


def write_flip(plan: Plan) -> str:
    """Flip has no jams and one goal, so a jammed switch gets no wires, and windows that must change are dark."""
    wires = [reach if (plan.pressable >> switch) & 1 else 0 for switch, reach in enumerate(plan.reach)]
    return f"{plan.width}x{plan.height}:{write_matrix(wires)},{_hex(f'{plan.wrong:0{plan.windows}b}'[::-1])}"


def _without_link(text: str) -> str:
    text = text.lower()
    link = _FLIP_LINK.match(text)
    return unquote(text[link.end() :]).removesuffix(">") if link else text


def _flip_field(name: str, digits: str, length: int, line: int | None) -> str:
    if stray := re.search("[^0-9a-f]", digits):
        cause = _("the Flip %(field)s holds “%(mark)s”, which is no hexadecimal digit")
        raise PlanError(cause % {"field": name, "mark": stray[0]}, line)
    if len(digits) != (wanted := ceil(length / 4)):
        cause = _("the Flip %(field)s has %(found)s digits where this size needs %(wanted)s")
        raise PlanError(cause % {"field": name, "found": len(digits), "wanted": wanted}, line)
    return f"{int(digits, 16):0{wanted * 4}b}"[:length]


def _hex(binary: str) -> str:
    digits = ceil(len(binary) / 4)
    return f"{int(binary.ljust(digits * 4, '0'), 2):0{digits}x}"


# A code is a whole plan as a word that fits in an address. Version 1 is base 32 of: version, size, wiring and goal
# (a byte each), the cells as one base-5 number, the wires of a custom wiring, and two bytes of CRC-32 that catch an
# address cut short or mistyped.
_CODE_VERSION = 1
# The order is part of the format.
_CODE_WIRINGS = ("plus", "diagonal", "ring", "knight", "wrap", "rook", CUSTOM)


def encode(plan: Plan) -> str:
    cells = int("".join(str(MARKS.index(mark)) for row in plan.rows for mark in row), 5)
    size = ((plan.height - 1) << 4) | (plan.width - 1)
    body = bytes([_CODE_VERSION, size, (_CODE_WIRINGS.index(plan.wiring) << 1) | GOALS.index(plan.goal)])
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
        raise PlanError(_("the code is broken; it may have been cut short or mistyped when it was copied"))
    return plan


def _unpack(data: bytes) -> Plan | None:
    height, width = (data[1] >> 4) + 1, (data[1] & 15) + 1
    count = height * width
    wiring, goal = _CODE_WIRINGS[data[2] >> 1], GOALS[data[2] & 1]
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
