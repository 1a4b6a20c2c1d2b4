"""The wires of a Flip game, as a word that fits in an address."""

import zlib

from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from towers.rules import formats
from towers.rules.plan import PlanError

MAX_DIGITS = 1 << 16
MAX_PACKED = 3000  # which leaves room in a request line for the board and its steps


def pack(wires: tuple[int, ...]) -> str:
    if not wires:
        return ""
    word = urlsafe_base64_encode(zlib.compress(formats.write_matrix(wires).encode(), 9))
    if len(word) > MAX_PACKED:
        raise PlanError("this game has more wires than an address can hold")
    return word


def unpack(word: str, cells: int) -> tuple[int, ...]:
    try:
        digits = zlib.decompressobj().decompress(urlsafe_base64_decode(word), MAX_DIGITS).decode()
        return formats.read_matrix(digits, cells)
    except (ValueError, zlib.error):
        raise PlanError("its wires are broken; the address may have been cut short when it was copied") from None
