"""Mailing a link that resets a password. Neither the answer nor the wait for it shows whether the address is known."""

import logging
from enum import Enum, auto
from queue import Empty, SimpleQueue
from smtplib import SMTP, SMTPSenderRefused
from threading import Thread

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends import smtp
from django.core.mail.message import sanitize_address
from django.db import connections
from django.db.models.functions import Lower
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from core.accounts.models import User
from core.accounts.ratelimits import RESET_MAILS, RESETS
from core.guards.outage import logging_outage
from core.threads import release_thread_slot

MAX_ACCOUNTS = 5  # mailed for one address
_CONNECT_SECONDS = 2
_logger = logging.getLogger(__name__)


class MailServer(Enum):
    READY = auto()
    FAILED = auto()
    SLOW = auto()


def send_reset_links(address: str, network: str, root: str, query: dict[str, str]) -> MailServer:
    """The mail server is called for any address, known or not. This waits until it is ready, and not for the mail."""
    address = address.lower()
    RESETS.consume(network)
    RESET_MAILS.consume(address)
    # Written as the index is, which Django's `iexact` would not use.
    users = User.objects.alias(folded=Lower("email")).filter(folded=address, is_active=True)[:MAX_ACCOUNTS]
    mails = [_reset_mail(user, root, query) for user in users]
    news: SimpleQueue[MailServer] = SimpleQueue()
    Thread(target=_deliver, args=[address, network, mails, news], name="mail", daemon=False).start()
    try:
        return news.get(timeout=_CONNECT_SECONDS if release_thread_slot() else 0)
    except Empty:
        return MailServer.SLOW


def _reset_mail(user: User, root: str, query: dict[str, str]) -> EmailMessage:
    arguments = [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    link = root + reverse("accounts:password_reset_confirm", args=arguments, query=query)
    body = render_to_string("accounts/reset_mail.txt", {"user": user, "link": link})
    return EmailMessage(render_to_string("accounts/reset_subject.txt").strip(), body, to=[user.email])


def _deliver(address: str, network: str, mails: list[EmailMessage], news: SimpleQueue[MailServer]) -> None:
    try:
        with get_connection() as server:
            if isinstance(server, smtp.EmailBackend) and server.connection:
                _check_sender(server.connection)
            news.put(MailServer.READY)
            server.send_messages(mails)
    except (OSError, ValueError) as error:
        _logger.error("A reset mail was not sent (%s). Check EMAIL_URL.", type(error).__name__)
        _uncount(address, network)
        news.put(MailServer.FAILED)


def _check_sender(server: SMTP) -> None:
    """A missing login or a forbidden sender shows only here, and this step is the same for every address."""
    server.ehlo_or_helo_if_needed()
    code, reply = server.mail(sanitize_address(settings.DEFAULT_FROM_EMAIL, "utf-8"))
    if code != 250:
        raise SMTPSenderRefused(code, reply, settings.DEFAULT_FROM_EMAIL)
    server.rset()


def _uncount(address: str, network: str) -> None:
    try:
        with logging_outage():
            RESET_MAILS.refund(address)
            RESETS.refund(network)
    finally:
        connections.close_all()
