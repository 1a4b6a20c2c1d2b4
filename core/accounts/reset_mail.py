"""Mailing a link that resets a password. Neither the answer nor the wait for it shows whether the address is known."""

import logging
from collections.abc import Iterable
from threading import Thread
from typing import Any

from django import forms
from django.contrib.auth.forms import PasswordResetForm
from django.core.mail import EmailMessage
from django.db.models.functions import Lower
from django.template.loader import render_to_string

from core.accounts.models import User
from core.accounts.ratelimits import RESET_MAILS
from core.guards.exceptions import RateLimitError

MAX_ACCOUNTS = 5  # mailed for one address
_logger = logging.getLogger(__name__)


class ResetForm(PasswordResetForm):
    email = forms.EmailField(label="E-mail", max_length=254, widget=forms.EmailInput({"autocomplete": "email"}))

    def get_users(self, email: str) -> Iterable[User]:
        try:
            RESET_MAILS.consume(email.lower())
        except RateLimitError:
            return []
        # Written as the index is, which Django's `iexact` would not use.
        return User.objects.alias(folded=Lower("email")).filter(folded=email.lower(), is_active=True)[:MAX_ACCOUNTS]

    def send_mail(
        self,
        subject_template_name: str,
        email_template_name: str,
        context: dict[str, Any],
        from_email: str | None,
        to_email: str,
        html_email_template_name: str | None = None,
    ) -> None:
        subject = render_to_string(subject_template_name, context).strip()
        message = EmailMessage(subject, render_to_string(email_template_name, context), from_email, [to_email])
        Thread(target=_send, args=[message], name="mail").start()


def _send(message: EmailMessage) -> None:
    try:
        message.send()
    except OSError as error:
        _logger.error("A reset mail was not sent (%s). Check EMAIL_URL.", type(error).__name__)
