"""The session engine: Django's, with sessions for a device that several people use."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.backends import db
from django.utils import timezone

from core.guards.exceptions import OUTAGE_ERRORS

SHARED_AGE = timedelta(hours=12)
_SHARED_KEY = "shared"


class SessionStore(db.SessionStore):
    _outage: Exception | None = None

    def load(self) -> dict[str, Any]:
        """Waits for a failed database once, so that a middleware can leave its failure for the view to meet."""
        if self._outage:
            raise self._outage
        try:
            return super().load()
        except OUTAGE_ERRORS as error:
            self._outage = error
            raise

    @property
    def is_shared(self) -> bool:
        return bool(self.get(_SHARED_KEY))

    def set_shared(self, is_shared: bool) -> None:
        """A shared session ends at a fixed time, because a browser may stay open or restore its cookies."""
        self[_SHARED_KEY] = is_shared
        self.set_expiry(timezone.now() + SHARED_AGE if is_shared else None)

    def get_expire_at_browser_close(self) -> bool:
        """Django alone offers this or a fixed end, but not both."""
        return self.is_shared
