"""The one-time code that resets a forgotten password."""

import secrets
from hashlib import sha256

from django.utils.crypto import constant_time_compare

from core.accounts.models import User

_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # nothing that is misread for something else


def renew_code(user: User) -> str:
    code = "-".join("".join(secrets.choice(_ALPHABET) for _ in range(5)) for _ in range(4))
    user.recovery = hash_code(code)
    user.save(update_fields=["recovery"])
    return code


def hash_code(code: str) -> str:
    """A code has 99 random bits, so a quick hash keeps it as safe as a slow one would."""
    return sha256("".join(filter(str.isalnum, code.upper())).encode()).hexdigest()


def is_current_code(user: User, code: str) -> bool:
    return constant_time_compare(user.recovery, hash_code(code))
