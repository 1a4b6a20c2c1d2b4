"""A run, and the signed token that carries it from link to link with nothing stored."""

import struct
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache
from hashlib import blake2b
from hmac import compare_digest
from typing import NamedTuple
from uuid import UUID

from django.conf import settings

NO_CELL = -1
MAX_BEST = 0xFFFF  # what its field holds
_VERSION = b"\x01"
_FIELDS = struct.Struct(">QIQ?HBH?b?bI?")
_SIGNATURE = 12


def microseconds() -> int:
    return time.time_ns() // 1000


class Run(NamedTuple):
    at: int
    presses: int
    began: int  # microseconds since 1970
    whole: bool
    # The rest is for display. A finish asks the database.
    hints: int = 0
    stars: int = 0
    best: int = 0
    helped: bool = False
    hint: int = NO_CELL
    solution: bool = False
    last: int = NO_CELL
    clock: int = 0  # when the daily race began for this player, in seconds since 1970
    entered: bool = False  # they have their entry for that race already

    @classmethod
    def picked_up(cls, at: int) -> "Run":
        return cls(at, at.bit_count(), microseconds(), whole=at == 0)

    def reaching(self, at: int) -> "Run | None":
        """The run at a position that is this one or one move on."""
        change = self.at ^ at
        if change.bit_count() > 1:
            return None
        if not change:
            return self
        return self._replace(at=at, presses=self.presses + 1, hint=NO_CELL, last=change.bit_length() - 1)

    @property
    def seconds(self) -> int:
        return max(0, microseconds() - self.began) // 1_000_000


def seal(run: Run, puzzle: str, player: UUID) -> str:
    body = _VERSION + _FIELDS.pack(*run)
    return urlsafe_b64encode(body + _sign(body, puzzle, player)).decode().rstrip("=")


def unseal(token: str, puzzle: str, player: UUID) -> Run | None:
    """None for a token that is broken, or was made for another puzzle or player."""
    try:
        raw = urlsafe_b64decode(token + "==")
    except ValueError:
        return None
    body, signature = raw[:-_SIGNATURE], raw[-_SIGNATURE:]
    sound = len(body) == 1 + _FIELDS.size and body.startswith(_VERSION)
    return Run(*_FIELDS.unpack(body[1:])) if sound and compare_digest(signature, _sign(body, puzzle, player)) else None


def _sign(body: bytes, puzzle: str, player: UUID) -> bytes:
    key = _key(str(settings.SECRET_KEY))
    return blake2b(body + player.bytes + puzzle.encode(), key=key, digest_size=_SIGNATURE).digest()


@lru_cache(maxsize=2)
def _key(secret: str) -> bytes:
    return blake2b(secret.encode(), person=b"run token").digest()
