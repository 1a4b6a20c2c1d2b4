"""An account's two secrets, its password and its recovery code, and the limits on guessing them."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import timedelta
from hashlib import sha256
from textwrap import wrap

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext_lazy

from core.accounts.models import Player, User
from core.accounts.names import fold_name
from core.forms import submission_hash
from core.guards.models import RateLimit
from core.guards.origin import client_network

_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # nothing that is misread for something else
_CODE_PERIOD = timedelta(minutes=5)  # in the next but one, the same form makes another code

_BY_NETWORK = RateLimit(
    "guesses-by-network",
    gettext_lazy("There have been too many failed sign-ins from your network."),
    200,
    timedelta(minutes=15),
)
_BY_BOTH = RateLimit(
    "guesses-by-network-and-name",
    gettext_lazy("There have been too many failed tries for that name from your network."),
    10,
    timedelta(minutes=5),
)
# Thrice what one network may try, for a minute: it takes several networks to shut the owner out, and not for long.
_BY_NAME = RateLimit(
    "guesses-by-name", gettext_lazy("There have been too many failed tries for that name."), 30, timedelta(minutes=1)
)


class SmallServerArgon2(Argon2PasswordHasher):
    """OWASP's Argon2id setting. At Django's 100 MB a hash, a class signing up at once would need gigabytes."""

    time_cost = 2
    memory_cost = 19 * 1024
    parallelism = 1


@transaction.atomic
def renew_code(request: HttpRequest, user: User) -> str:
    """Two copies of one POST get the same code, so a second tap cannot cancel the code that is being shown."""
    Player.lock_account(user)
    user.refresh_from_db(fields=["recovery"])
    code = code_already_made(request, user) or _code_for(request, user, recent_periods()[0])
    user.recovery = _hash_code(code)
    user.save(update_fields=["recovery"])
    return code


def code_already_made(request: HttpRequest, user: User) -> str | None:
    """Returns the account's code, if a copy of this POST made it some minutes ago at most."""
    codes = (_code_for(request, user, period) for period in recent_periods())
    code = next((each for each in codes if is_current_code(user, each)), None)
    # Once the password that a form set has been changed, a copy of that form must open nothing.
    password = request.POST.get("new_password1")
    return code if code and (password is None or user.check_password(password)) else None


def is_current_code(user: User, code: str) -> bool:
    return constant_time_compare(user.recovery, _hash_code(code))


def recent_periods() -> tuple[int, int]:
    """The numbers of this period and the last, in either of which a form's first copy may have made its code."""
    period = int(timezone.now().timestamp() // _CODE_PERIOD.total_seconds())
    return period, period - 1


def spell(digest: bytes, alphabet: str, length: int) -> str:
    number, base = int.from_bytes(digest), len(alphabet)
    return "".join(alphabet[number // base**place % base] for place in range(length))


def _code_for(request: HttpRequest, user: User, period: int) -> str:
    """The form's random id is stored nowhere, so not even a backup with the secret key gives the code away."""
    source = f"{user.pk} {period} {submission_hash(request)}"
    digest = salted_hmac("recovery code", source, algorithm="sha256").digest()
    return "-".join(wrap(spell(digest, _ALPHABET, 20), 5))


def _hash_code(code: str) -> str:
    """A code has 99 random bits, so a quick hash keeps it as safe as a slow one would."""
    return sha256("".join(filter(str.isalnum, code.upper())).encode()).hexdigest()


def limit_guesses(request: HttpRequest, name: str, at_code: bool = False) -> AbstractContextManager[None]:
    network, name = client_network(request), fold_name(name)
    # Codes are counted apart, because a code is what somebody turns to after too many wrong passwords.
    kind = "code\n" if at_code else ""
    counts = ((_BY_NETWORK, kind + network), (_BY_BOTH, f"{kind}{network} {name}"), (_BY_NAME, kind + name))
    return refund_if_right(counts)


@contextmanager
def refund_if_right(counts: Sequence[tuple[RateLimit, str]]) -> Iterator[None]:
    """Counts one try at a secret before anything is hashed, and gives it back if the body raises nothing."""
    with transaction.atomic():
        for limit, who in counts:
            limit.consume(who)
    yield
    with transaction.atomic():
        for limit, who in counts:
            limit.refund(who)


def forget_guesses(request: HttpRequest, name: str) -> None:
    """Whoever has just set a new password may sign in with it at once."""
    _BY_BOTH.clear(f"{client_network(request)} {fold_name(name)}")
