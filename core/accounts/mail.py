"""Mailing the links that confirm an address and reset a password."""

import logging
from datetime import timedelta
from email.utils import quote
from enum import Enum, auto
from queue import Empty, SimpleQueue
from smtplib import SMTP, SMTPSenderRefused
from threading import Thread

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends import smtp
from django.core.mail.message import sanitize_address
from django.core.signing import BadSignature, TimestampSigner
from django.db import connections, transaction
from django.db.models.functions import Lower
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.accounts.models import User
from core.context_processors import site_names
from core.forms import submission_hash
from core.guards.exceptions import RateLimitError
from core.guards.models import RateLimit
from core.guards.origin import client_network, site_root

RESETS = RateLimit("resets", gettext_lazy("There have been too many requests for a reset from your network."), 20)
RESET_MAILS = RateLimit(
    "reset-mails",
    gettext_lazy("There have been too many reset mails to that address, which gets at most %(most)s an hour."),
    3,
)
CONFIRMATIONS = RateLimit(
    "confirmations", gettext_lazy("There have been too many links to confirm an address from your network."), 100
)
CONFIRMATION_MAILS = RateLimit(
    "confirmation-mails",
    gettext_lazy("There have been too many links to that address, which gets at most %(most)s an hour."),
    3,
)
_ONE_COPY = RateLimit(
    "mail-forms", gettext_lazy("There have been too many copies of that form."), 1, timedelta(minutes=1)
)

_MAX_ACCOUNTS = 5  # mailed for one address
_CONFIRMATION_AGE = timedelta(days=1)
_CONNECT_SECONDS = 2
_logger = logging.getLogger(__name__)


class MailServer(Enum):
    READY = auto()
    FAILED = auto()
    SLOW = auto()


def send_reset_links(request: HttpRequest, address: str, query: dict[str, str]) -> MailServer:
    """The mail server is called for any address, so neither the answer nor the wait shows whether it is known.

    Django's `PasswordResetForm.save` calls it only for a known one, and cannot tell the visitor that it failed.
    """
    address, mails = address.lower(), []
    # Written as the index is, which Django's `iexact` would not use.
    users = User.objects.alias(folded=Lower("email")).filter(folded=address, email_confirmed=True, is_active=True)
    for user in users[:_MAX_ACCOUNTS]:
        arguments = [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
        path = reverse("accounts:password_reset_confirm", args=arguments, query=query)
        mails.append(_mail("reset", user, site_root(request) + path))
    return _send(request, mails, {RESETS: client_network(request), RESET_MAILS: address})


def ask_to_confirm(request: HttpRequest, user: User) -> None:
    """Mails the link, if one is needed. A failure is only a message, because the address is saved all the same."""
    if not user.needs_to_confirm_email:
        return
    link = site_root(request) + reverse("accounts:confirm_email", query={"token": _signer(user).sign(str(user.pk))})
    counts = {CONFIRMATIONS: client_network(request), CONFIRMATION_MAILS: user.email.lower()}
    unsent = _("No link to confirm your address was sent, so ask for one on your account’s page.")
    try:
        server = _send(request, [_mail("confirm", user, link)], counts)
    except RateLimitError as refusal:
        messages.warning(request, f"{unsent} {refusal.reason}")
        return
    match server:
        case MailServer.FAILED:
            messages.warning(request, _("The site cannot send mail just now.") + f" {unsent}")
        case MailServer.SLOW:
            messages.warning(request, _("The mail server has not answered yet. If no link comes soon, ask again."))
        case MailServer.READY:
            notice = _("A link is being sent to %(address)s. Open it within a day to confirm it.")
            messages.success(request, notice % {"address": user.email})


def is_confirmation_token(user: User, token: str) -> bool:
    try:
        return _signer(user).unsign(token, max_age=_CONFIRMATION_AGE) == str(user.pk)
    except BadSignature:
        return False


def _signer(user: User) -> TimestampSigner:
    return TimestampSigner(salt=f"confirm {user.email}", sep=".")


def _mail(kind: str, user: User, link: str) -> EmailMessage:
    context = {"user": user, "link": link, **site_names()}
    subject = render_to_string(f"accounts/{kind}_subject.txt", context).strip()
    sender = f'"{quote(settings.SITE_NAME)}" <{settings.DEFAULT_FROM_EMAIL}>'
    return EmailMessage(subject, render_to_string(f"accounts/{kind}_mail.txt", context), sender, [user.email])


def _send(request: HttpRequest, mails: list[EmailMessage], counts: dict[RateLimit, str]) -> MailServer:
    """Waits until the mail server is ready, and not for the mail."""
    submission = submission_hash(request)
    with transaction.atomic():
        try:
            _ONE_COPY.consume(submission)
        except RateLimitError:
            mails, counts = [], {}  # a second tap sends nothing, and only learns how the mail server is
        else:
            for limit, who in counts.items():
                limit.consume(who)
            counts = counts | {_ONE_COPY: submission}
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
            for limit, who in counts.items():
                limit.refund(who)
            news.put(MailServer.FAILED)
    finally:
        connections.close_all()


def _check_sender(server: SMTP) -> None:
    """A missing login or a forbidden sender shows only here, and this step is the same for every address."""
    server.ehlo_or_helo_if_needed()
    code, reply = server.mail(sanitize_address(settings.DEFAULT_FROM_EMAIL, "utf-8"))
    if code != 250:
        raise SMTPSenderRefused(code, reply, settings.DEFAULT_FROM_EMAIL)
    server.rset()
