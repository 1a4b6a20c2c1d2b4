"""Of the copies of one POST, the first to store its row is acted on. The others wait for its answer."""

import time
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpResponse
from django.utils import timezone

from core.guards.exceptions import RateLimitError
from core.submissions.fingerprint import Fingerprint
from core.submissions.hooks import OLD_SUBMISSIONS
from core.submissions.models import Submission
from core.threads import release_thread_slot

RESPONSE_LIFETIME = timedelta(minutes=10)
_TIME_TO_ANSWER = timedelta(seconds=10)  # after that, its worker is taken to have died
_POLL_SECONDS = 0.05


def claim_or_wait(post: Fingerprint) -> str | None:
    """Returns the encrypted response to an earlier copy of this POST, or None if this copy is to be acted on."""
    deadline = time.monotonic() + 2 * _TIME_TO_ANSWER.total_seconds()
    while True:
        earlier = Submission.objects.filter(key=post.key, expires__gt=timezone.now()).first()
        if earlier is None and _claim(post):
            return None
        if earlier and earlier.answer:
            return earlier.answer
        if time.monotonic() > deadline or not release_thread_slot():
            raise RateLimitError("copies of that form at once", 10)
        time.sleep(_POLL_SECONDS)


def store_response(post: Fingerprint, redirect: HttpResponse) -> None:
    now, answer, browser = timezone.now(), post.encrypt_response(redirect), post.browser_after(redirect)
    Submission.objects.filter(key=post.key).update(answer=answer, browser=browser, expires=now + RESPONSE_LIFETIME)
    # No rate limit bounds these rows, so expired ones are deleted now and not left for the nightly prune.
    if (expired := OLD_SUBMISSIONS.expired(now)).exists():
        expired.delete()


def release(post: Fingerprint) -> None:
    Submission.objects.filter(key=post.key, answer="").delete()


def _claim(post: Fingerprint) -> bool:
    now = timezone.now()
    # An answer is repeated only until the browser's next POST, which may undo what it reports.
    outdated = Q(browser=post.browser) & ~Q(answer="") & ~Q(key=post.key)
    try:
        with transaction.atomic():
            Submission.objects.filter(outdated | Q(key=post.key, expires__lte=now)).delete()
            Submission.objects.create(key=post.key, browser=post.browser, expires=now + _TIME_TO_ANSWER)
    except IntegrityError:
        return False
    return True
