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

MAX_BEST = 0xFFFF  # what its field holds
_VERSION = b"\x01"
# Version 1: these fields of a run, in this order, each with its `struct` code.
_FIELDS = {
    "at": "Q",
    "presses": "I",
    "began": "Q",
    "whole": "?",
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
_LAYOUT = struct.Struct(">" + "".join(_FIELDS.values()))
_SIGNATURE_SIZE = 12
_values_of = attrgetter(*_FIELDS)


def sign_run(run: Run, puzzle: str, player: UUID) -> str:
    body = _VERSION + _LAYOUT.pack(*_values_of(run))
    return urlsafe_b64encode(body + _signature(body, puzzle, player)).decode().rstrip("=")


def read_token(token: str, puzzle: str, player: UUID) -> Run | None:
    """None for a token that is broken, or was made for another puzzle or player."""
    try:
        raw = urlsafe_b64decode(token + "==")
    except ValueError:
        return None
    body, signature = raw[:-_SIGNATURE_SIZE], raw[-_SIGNATURE_SIZE:]
    if len(body) != 1 + _LAYOUT.size or not body.startswith(_VERSION):
        return None
    if not compare_digest(signature, _signature(body, puzzle, player)):
        return None
    return Run(**dict(zip(_FIELDS, _LAYOUT.unpack(body[1:]), strict=True)))


def _signature(body: bytes, puzzle: str, player: UUID) -> bytes:
    key = _signing_key(str(settings.SECRET_KEY))
    return blake2b(body + player.bytes + puzzle.encode(), key=key, digest_size=_SIGNATURE_SIZE).digest()


@lru_cache(maxsize=2)
def _signing_key(secret: str) -> bytes:
    return blake2b(secret.encode(), person=b"run token").digest()
