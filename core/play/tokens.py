"""The signed token that carries a run from link to link, with nothing stored."""

import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache
from hashlib import blake2b
from hmac import compare_digest
from operator import attrgetter
from uuid import UUID

from django.conf import settings

from core.play.run import Run

MAX_BEST = 0xFFFF  # the most that the token's field for it can hold
# These fields of a run, in this order, each with its `struct` code.
_VERSION_1 = {
    "position": "Q",
    "presses": "I",
    "began": "Q",
    "from_start": "?",
    "hints": "H",
    "stars": "B",
    "best": "H",
    "helped": "?",
    "hint": "b",
    "solution": "?",
    "last": "b",
    "clock": "I",
    "entered": "?",
}
# From here on the run's trail follows these, a byte for each cell.
_VERSION_2 = {**_VERSION_1, "stamp": "I"}
_VERSION_3 = {**_VERSION_2, "marks": "Q", "marking": "?"}
_VERSION_4 = {**_VERSION_3, "earlier_hints": "B"}
_FIELDS = {b"\x01": _VERSION_1, b"\x02": _VERSION_2, b"\x03": _VERSION_3, b"\x04": _VERSION_4}
_LAYOUTS = {version: struct.Struct(">" + "".join(fields.values())) for version, fields in _FIELDS.items()}
_CURRENT = b"\x04"
_SIGNATURE_SIZE = 12
_values_of = attrgetter(*_FIELDS[_CURRENT])


def sign_run(run: Run, puzzle: str, player: UUID) -> str:
    body = _CURRENT + _LAYOUTS[_CURRENT].pack(*_values_of(run)) + run.trail
    return urlsafe_b64encode(body + _signature(body, puzzle, player)).decode().rstrip("=")


def read_token(token: str, puzzle: str, player: UUID) -> Run | None:
    """Returns None for a token that is broken, or was made for another puzzle or player."""
    body, signature = _split(token)
    return _unpack(body) if compare_digest(signature, _signature(body, puzzle, player)) else None


def read_unchecked(token: str) -> Run | None:
    """Reads a token without checking its signature. Use it only for values that anybody is free to choose."""
    return _unpack(_split(token)[0])


def _split(token: str) -> tuple[bytes, bytes]:
    try:
        raw = urlsafe_b64decode(token + "==")
    except ValueError:
        return b"", b""
    return raw[:-_SIGNATURE_SIZE], raw[-_SIGNATURE_SIZE:]


def _unpack(body: bytes) -> Run | None:
    version, packed = body[:1], body[1:]
    if version not in _LAYOUTS or len(packed) < _LAYOUTS[version].size:
        return None
    layout = _LAYOUTS[version]
    values = dict(zip(_FIELDS[version], layout.unpack_from(packed), strict=True))
    return Run(**values, trail=packed[layout.size :])


def _signature(body: bytes, puzzle: str, player: UUID) -> bytes:
    key = _signing_key(str(settings.SECRET_KEY))
    return blake2b(body + player.bytes + puzzle.encode(), key=key, digest_size=_SIGNATURE_SIZE).digest()


@lru_cache(maxsize=2)
def _signing_key(secret: str) -> bytes:
    return blake2b(secret.encode(), person=b"run token").digest()
