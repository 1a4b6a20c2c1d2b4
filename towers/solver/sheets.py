"""How an address holds what was painted. A sheet is rows of digits between dots, and is 0 beyond its edges."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Collection, Iterable, Mapping

from core.translation import gettext as _
from core.translation import gettext_noop
from towers.rules.plan import PlanError
from towers.rules.wiring import Place

HOLE = "x"
# With two states, 2 to 5 show as on. Swap turns them into these letters, which show as off and can be turned back.
_SWAPPED_AWAY = "cdef"
LIGHTS = f"012345{_SWAPPED_AWAY}"
_SWAP = str.maketrans(LIGHTS, f"10{_SWAPPED_AWAY}2345")
_AS_OFF, _AS_PAINTED = str.maketrans(_SWAPPED_AWAY, "0000"), str.maketrans(_SWAPPED_AWAY, "2345")
_MAX_UNPACKED = 70_000  # a digit for each light of each switch
BROKEN = gettext_noop("its wires are broken; the address may have been cut short when it was copied")


def read(sheet: str, places: Iterable[Place], states: int) -> str:
    """A digit that was painted with more states shows as the highest."""
    marks, highest = _painted(sheet, places), str(states - 1)
    marks = marks.translate(_AS_OFF if states == 2 else _AS_PAINTED)
    return "".join(mark if mark == HOLE else min(mark, highest) for mark in marks)


def _painted(sheet: str, places: Iterable[Place]) -> str:
    rows = sheet.split(".")
    return "".join(rows[r][c] if r < len(rows) and c < len(rows[r]) else "0" for r, c in places)


def write(sheet: str, marks: Mapping[Place, str]) -> str:
    rows = sheet.split(".")
    for (r, c), mark in marks.items():
        rows += [""] * (r + 1 - len(rows))
        rows[r] = rows[r][:c].ljust(c, "0") + mark + rows[r][c + 1 :]
    return ".".join(row or "0" for row in rows)


def advance(sheet: str, place: Place, states: int) -> str:
    mark = read(sheet, [place], states)
    return write(sheet, {place: "0" if mark == HOLE else str((int(mark) + 1) % states)})


def swap(sheet: str, places: Collection[Place]) -> str:
    return write(sheet, dict(zip(places, _painted(sheet, places).translate(_SWAP), strict=True)))


def clear(sheet: str) -> str:
    return re.sub(f"[{LIGHTS}]", "0", sheet)


def reaches(sheet: str, place: Place) -> bool:
    rows = sheet.split(".")
    return place[0] < len(rows) and place[1] < len(rows[place[0]])


def fit(sheet: str, places: Iterable[Place]) -> str:
    """Pads the sheet to these places, and keeps beyond them only what is painted."""
    painted = {(r, c): mark for r, row in enumerate(sheet.split(".")) for c, mark in enumerate(row) if mark != "0"}
    return write("", dict.fromkeys(places, "0") | painted)


def pack(text: str) -> str:
    return urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=") if text else ""


def unpack(word: str) -> str:
    """Raises PlanError."""
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(urlsafe_b64decode(word + "=="), _MAX_UNPACKED).decode()
    except (ValueError, zlib.error):
        raise PlanError(_(BROKEN)) from None
    if word and not unpacker.eof:
        raise PlanError(_(BROKEN))
    return text
