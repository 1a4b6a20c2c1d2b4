"""Mailing the links that confirm an address and reset a password."""

import logging
from datetime import timedelta
from enum import Enum, auto
from queue import Empty, SimpleQueue
from smtplib import SMTP, SMTPSenderRefused
from threading import Thread

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends import smtp
from django.core.mail.message import sanitize_address
from django.core.signing import BadSignature, TimestampSigner
from django.db import connections
from django.db.models.functions import Lower
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from core.accounts.models import User
from core.accounts.ratelimits import CONFIRMATION_MAILS, CONFIRMATIONS, RESET_MAILS, RESETS
from core.guards.ratelimits import RateLimit

MAX_ACCOUNTS = 5  # mailed for one address
_CONFIRMATION_AGE = timedelta(days=1)
_CONNECT_SECONDS = 2
_logger = logging.getLogger(__name__)


class MailServer(Enum):
    READY = auto()
    FAILED = auto()
    SLOW = auto()


def send_reset_links(address: str, network: str, root: str, query: dict[str, str]) -> MailServer:
    """The mail server is called for any address, so neither the answer nor the wait shows whether it is known."""
    address = address.lower()
    # Written as the index is, which Django's `iexact` would not use.
    users = User.objects.alias(folded=Lower("email")).filter(folded=address, email_confirmed=True, is_active=True)
    mails = [_mail("reset", user, root + _reset_path(user, query)) for user in users[:MAX_ACCOUNTS]]
    return _send(mails, {RESETS: network, RESET_MAILS: address})


def send_confirmation_link(user: User, network: str, root: str) -> MailServer:
    link = root + reverse("accounts:confirm_email", query={"token": _signer(user).sign(str(user.pk))})
    return _send([_mail("confirm", user, link)], {CONFIRMATIONS: network, CONFIRMATION_MAILS: user.email.lower()})


def is_confirmation_token(user: User, token: str) -> bool:
    try:
        return _signer(user).unsign(token, max_age=_CONFIRMATION_AGE) == str(user.pk)
    except BadSignature:
        return False


def _signer(user: User) -> TimestampSigner:
    return TimestampSigner(salt=f"confirm {user.email}", sep=".")


def _reset_path(user: User, query: dict[str, str]) -> str:
    arguments = [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    return reverse("accounts:password_reset_confirm", args=arguments, query=query)


def _mail(kind: str, user: User, link: str) -> EmailMessage:
    body = render_to_string(f"accounts/{kind}_mail.txt", {"user": user, "link": link})
    return EmailMessage(render_to_string(f"accounts/{kind}_subject.txt").strip(), body, to=[user.email])


def _send(mails: list[EmailMessage], counts: dict[RateLimit, str]) -> MailServer:
    """Waits until the mail server is ready, and not for the mail."""
    for limit, who in counts.items():
        limit.consume(who)
    news: SimpleQueue[MailServer] = SimpleQueue()
    Thread(target=_deliver, args=[mails, counts, news], name="mail", daemon=False).start()
    try:
        return news.get(timeout=_CONNECT_SECONDS)
    except Empty:
        return MailServer.SLOW


def _deliver(mails: list[EmailMessage], counts: dict[RateLimit, str], news: SimpleQueue[MailServer]) -> None:
    was_ready = False
    try:
        with get_connection() as server:
            if isinstance(server, smtp.EmailBackend) and server.connection:
                _check_sender(server.connection)
            was_ready = True
            news.put(MailServer.READY)
            server.send_messages(mails)
    except (OSError, ValueError) as error:
        _logger.error("A mail was not sent (%s). Check EMAIL_URL.", type(error).__name__)
        if not was_ready:  # only a known address can fail later, and its count must not show that
            _uncount(counts)
            news.put(MailServer.FAILED)


def _check_sender(server: SMTP) -> None:
    """A missing login or a forbidden sender shows only here, and this step is the same for every address."""
    server.ehlo_or_helo_if_needed()
    code, reply = server.mail(sanitize_address(settings.DEFAULT_FROM_EMAIL, "utf-8"))
    if code != 250:
        raise SMTPSenderRefused(code, reply, settings.DEFAULT_FROM_EMAIL)
    server.rset()


def _uncount(counts: dict[RateLimit, str]) -> None:
    try:
        for limit, who in counts.items():
            limit.refund(who)
    finally:
        connections.close_all()
