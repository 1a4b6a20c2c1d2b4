"""A form that creates something carries `{% submission_id %}`, and its view calls `create_once`.

On a second tap the browser drops the first answer. The view is then handed what the first tap created, and answers
as it did before.
"""

import json
from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256
from typing import TypeVar

from django.db import models, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from core.accounts.visitor import SiteRequest
from core.forms import SUBMISSION_FIELD

M = TypeVar("M", bound=models.Model)
LIFETIME = timedelta(minutes=10)


class Submission(models.Model):
    """A form that has been sent, and what it created. The key is a keyed hash, so the form cannot be read."""

    key = models.CharField(primary_key=True, max_length=64)
    created_pk = models.CharField(max_length=64, blank=True)
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


def create_once(request: SiteRequest, model: type[M], create: Callable[[], M]) -> M:
    """Returns what this POST created before, if that still exists, and otherwise calls `create` in a transaction."""
    key, now = _key(request), timezone.now()
    with transaction.atomic():
        if key is None:
            return create()
        # A second tap waits here until the first has committed.
        submission, _ = Submission.objects.select_for_update().get_or_create(key=key, defaults={"expires": now})
        if earlier := _created_by(submission, model):
            return earlier
        created = create()
        submission.created_pk, submission.expires = str(created.pk), now + LIFETIME
        submission.save()
    return created


def already_created(request: SiteRequest, model: type[M]) -> M | None:
    """For a form that its own first tap has made invalid, as when that took the name."""
    submission = Submission.objects.filter(key=_key(request)).first()
    return _created_by(submission, model) if submission else None


def note_sent(form_hash: str, lifetime: timedelta) -> bool:
    """For a form that must not act again even when what it created has gone. Returns whether this is its first time."""
    key = sha256(form_hash.encode()).hexdigest()  # because secrets are derived from the form's hash itself
    _, is_first = Submission.objects.get_or_create(key=key, defaults={"expires": timezone.now() + lifetime})
    return is_first


def _created_by(submission: Submission, model: type[M]) -> M | None:
    if not submission.created_pk or submission.expires <= timezone.now():
        return None
    return model._default_manager.filter(pk=submission.created_pk).first()


def _key(request: SiteRequest) -> str | None:
    """None for a POST with no id, such as one from curl. On a game's buttons, the run's token is the id.

    The content counts too, because a form that is changed after Back keeps its id.
    """
    if not (request.POST.get(SUBMISSION_FIELD) or request.GET.get("r")):
        return None
    fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    files = []
    for _, uploads in request.FILES.lists():
        for upload in uploads:
            files.append(sha256(b"".join(upload.chunks())).hexdigest())
            upload.seek(0)
    content = json.dumps([request.visitor.player_id.hex, request.get_full_path(), fields, files])
    return salted_hmac("submission", content, algorithm="sha256").hexdigest()
