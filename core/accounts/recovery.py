"""Ways back into an account: a one-time code, and a link by mail."""

import logging
import secrets
from hashlib import sha256
from threading import Thread

from django.contrib.auth.tokens import default_token_generator
from django.core.mail import EmailMessage
from django.db.models.functions import Lower
from django.template.loader import render_to_string
from django.utils.http import urlsafe_base64_encode

from core.accounts.models import User
from core.accounts.ratelimits import RESET_MAILS
from core.guards.exceptions import RateLimitError

_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # nothing that is misread for something else
_logger = logging.getLogger(__name__)


def renew_code(user: User) -> str:
    code = "-".join("".join(secrets.choice(_ALPHABET) for _ in range(5)) for _ in range(4))
    user.recovery = digest(code)
    user.save(update_fields=["recovery"])
    return code


def digest(code: str) -> str:
    """A code has 99 random bits, so a quick hash keeps it as safe as a slow one would."""
    return sha256("".join(filter(str.isalnum, code.upper())).encode()).hexdigest()


def mail_reset_links(address: str, root: str) -> None:
    """Neither the answer nor the wait for it shows whether the address is known."""
    try:
        RESET_MAILS.consume(address.lower())
    except RateLimitError:
        return
    users = User.objects.alias(folded=Lower("email")).filter(folded=address.lower(), is_active=True)
    Thread(target=_send, args=[[_letter(user, root) for user in users[:5]]], name="mail").start()


def _letter(user: User, root: str) -> EmailMessage:
    key = f"{urlsafe_base64_encode(str(user.pk).encode())}/{default_token_generator.make_token(user)}"
    body = render_to_string("accounts/reset_mail.txt", {"name": user.username, "link": f"{root}/account/reset/{key}"})
    return EmailMessage("Choose a new Lamplighter password", body, to=[user.email])


def _send(letters: list[EmailMessage]) -> None:
    for letter in letters:
        try:
            letter.send()
        except OSError as error:
            _logger.error("A reset mail was not sent (%s). Check EMAIL_URL.", type(error).__name__)
