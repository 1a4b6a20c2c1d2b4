"""Card accounts, which a teacher makes for pupils, and the codes that open them.

A code is 11 random characters and a check, so there are 23¹¹ = 9.5 × 10¹⁴ of them.
"""

import unicodedata
from collections.abc import Sequence
from datetime import timedelta
from textwrap import wrap

from argon2.low_level import Type, hash_secret_raw
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.accounts.credentials import recent_periods, refund_if_right, spell
from core.accounts.models import Player, User
from core.accounts.visitor import guest_id
from core.forms import submission_hash
from core.guards.exceptions import RefusedError
from core.guards.models import RateLimit
from core.guards.origin import client_network

CODE_LENGTH = 12
# No vowels, so that no card spells a word, and no two that look alike. Their number is prime, which the check needs.
ALPHABET = "23456789CDFHJKMNPQRTVWX"
# What a child may take one for, and then the Cyrillic and Greek keys that look the same.
_LOOK_ALIKES = str.maketrans("ZSGBUO0" "СНКМРТХВ" "ΗΚΜΝΡΤΧΒΖ", "2568VQQ" "CHKMPTX8" "HKMNPTX82")  # fmt: skip # noqa: RUF001

# A typo fails the check, and is no guess. A browser is stopped at a tenth of what its network may try.
_BY_BROWSER = RateLimit(
    "cards-by-browser", gettext_lazy("There have been too many wrong cards on this device."), 10, timedelta(minutes=5)
)
# That is 10⁷ guesses a year, so on a site with 10,000 cards a network would hit one every 9,000 years.
_BY_NETWORK = RateLimit(
    "cards-by-network",
    gettext_lazy("There have been too many wrong cards from your network."),
    300,
    timedelta(minutes=15),
)


def tidy_code(typed: str) -> str:
    """Returns the characters that were meant, from a code in any case and spacing or from a card's link."""
    text = unicodedata.normalize("NFKC", typed.rpartition("code=")[2]).upper()
    return "".join(filter(str.isalnum, text)).translate(_LOOK_ALIKES)


def is_well_formed(code: str) -> bool:
    """Never true of a code with one wrong character, or with two that have changed places."""
    return len(code) == CODE_LENGTH and set(code) <= set(ALPHABET) and code[-1] == _check_character(code[:-1])


def _check_character(body: str) -> str:
    return ALPHABET[sum(place * ALPHABET.index(each) for place, each in enumerate(body, 1)) % len(ALPHABET)]


def in_groups(code: str) -> str:
    return "-".join(wrap(code, 4))


def hash_card(code: str) -> str:
    """Slow enough to spoil a search through a stolen database, and quick enough to make 200 cards in one request.

    The salt is fixed, because an account is found by this hash, and must be found under a new SECRET_KEY too.
    """
    cost = {"time_cost": 2, "memory_cost": 4096, "parallelism": 1}
    return hash_secret_raw(tidy_code(code).encode(), b"lamplighter card", hash_len=32, type=Type.ID, **cost).hex()


def _draw(purpose: str, source: str, length: int) -> str:
    """The form's random id is stored nowhere, so not even a backup with the secret key gives a code away."""
    return spell(salted_hmac(purpose, source, algorithm="sha256").digest(), ALPHABET, length)


def _code_from(source: str) -> str:
    body = _draw("card code", source, CODE_LENGTH - 1)
    return in_groups(body + _check_character(body))


def create_pupils(request: HttpRequest, teacher: User, names: Sequence[str]) -> list[tuple[User, str]]:
    """Returns an account and its code for each name. A copy of the same POST gets the same ones, and makes none."""
    sources = _sources(request, teacher, names)
    usernames = [_username_from(source) for source in sources]
    codes = [_code_from(source) for source in sources]
    cards = [hash_card(code) for code in codes]
    with transaction.atomic():
        Player.lock_account(teacher)
        earlier = {pupil.username: pupil for pupil in teacher.pupils.filter(username__in=usernames)}
        pupils = []
        for username, name, card in zip(usernames, names, cards, strict=True):
            fields = {"pupil_name": name, "card": card, "password": make_password(None)}
            pupils.append(earlier.get(username) or teacher.pupils.create(username=username, **fields))
        if [pupil.card for pupil in pupils] != cards:
            raise RefusedError(409, _("Already made"), _("Those pupils were added before, and some have newer cards."))
    return list(zip(pupils, codes, strict=True))


def pupils_made_by_copy(request: HttpRequest, teacher: User, names: Sequence[str]) -> QuerySet[User]:
    """Those whom `create_pupils` has made for this same POST. It takes no slow hash."""
    return teacher.pupils.filter(username__in=[_username_from(each) for each in _sources(request, teacher, names)])


def _sources(request: HttpRequest, teacher: User, names: Sequence[str]) -> list[str]:
    form = submission_hash(request)
    return [f"{teacher.pk} {form} {place} {name}" for place, name in enumerate(names)]


def _username_from(source: str) -> str:
    return f"pupil_{_draw('pupil name', source, 10).lower()}"


@transaction.atomic
def replace_card(request: HttpRequest, pupil: User) -> str:
    """Ends the old code and its sessions. A copy of the same POST gets the same new code, for some minutes."""
    lock_pupil(pupil)
    form = submission_hash(request)
    codes = [_code_from(f"{pupil.pk} {form} {period}") for period in recent_periods()]
    cards = {hash_card(code): code for code in codes}
    if pupil.card not in cards:
        pupil.card = next(iter(cards))
        pupil.save(update_fields=["card"])
        pupil.sessions.all().delete()
    return cards[pupil.card]


def lock_pupil(pupil: User) -> None:
    """Reads the account again under its lock, because the pupil may just have made it their own."""
    Player.lock_account(pupil)
    pupil.refresh_from_db()
    if not pupil.is_pupil:
        raise RefusedError(409, _("No longer on a card"), _("That account now has its own name and password."))


def lock_card(pupil: User) -> None:
    """Like `lock_pupil`, for what a card has opened: it may have been replaced since."""
    card = pupil.card
    lock_pupil(pupil)
    if pupil.card != card:
        raise _unknown_card()


def find_pupil(request: HttpRequest, code: str) -> User:
    """Takes a well-formed code. One that opens nothing counts as a guess."""
    network = client_network(request)
    browser = guest_id(request) or request.user.pk
    with refund_if_right([(_BY_BROWSER, f"{network} {browser}"), (_BY_NETWORK, network)]):
        pupil = User.objects.filter(card=hash_card(code), is_active=True).first()
        if pupil is None:
            raise _unknown_card()
    return pupil


def _unknown_card() -> RefusedError:
    return RefusedError(403, _("No such card"), _("That card does not work. Ask your teacher for a new one."))


@transaction.atomic
def allow_keeping(pupil: User, allowed: bool = True) -> None:
    lock_pupil(pupil)
    pupil.may_keep = allowed
    pupil.save(update_fields=["may_keep"])


def check_may_keep(pupil: User) -> None:
    if not pupil.may_keep:
        raise RefusedError(403, _("Ask your teacher"), _("Only your teacher can let you keep this account."))


@transaction.atomic
def keep_account(pupil: User, username: str, password_hash: str) -> None:
    """Makes it an ordinary account, which stays private and in its class, and is no longer its teacher's to open."""
    lock_card(pupil)
    check_may_keep(pupil)
    pupil.memberships.update(label=pupil.pupil_name)
    pupil.username, pupil.password = username, password_hash
    pupil.pupil_name, pupil.card, pupil.made_by, pupil.may_keep = "", None, None, False
    pupil.class_language = ""
    pupil.save()
    pupil.sessions.all().delete()
