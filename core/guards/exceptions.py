"""Refusals, which are shown on an error page that needs neither the database nor the session."""

from math import ceil

from django.http import HttpResponse
from django.template.loader import render_to_string

from core.text import counted

PRIVATE_CACHE_CONTROL = "private, no-cache"


class RefusedError(Exception):
    """Raise it anywhere under a view, and `RefusalMiddleware` answers with an error page that gives the reason."""

    def __init__(self, status: int, title: str, reason: str, retry_after: int = 0, retry_url: str = "") -> None:
        super().__init__(reason)
        self.status, self.title, self.reason = status, title, reason
        self.retry_after, self.retry_url = retry_after, retry_url

    def response(self) -> HttpResponse:
        context = {"title": self.title, "reason": self.reason, "status": self.status, "retry_url": self.retry_url}
        return self.apply_to(HttpResponse(render_to_string("refusal.html", context)))

    def apply_to(self, response: HttpResponse) -> HttpResponse:
        """Gives a response this refusal's status and headers, as when a form is shown again with what was typed."""
        response.status_code = self.status
        response.headers.setdefault("Cache-Control", PRIVATE_CACHE_CONTROL)
        if self.retry_after:
            response["Retry-After"] = self.retry_after
        return response


class RateLimitError(RefusedError):
    def __init__(self, what: str, seconds: int) -> None:
        wait = counted(seconds, "second") if seconds < 60 else counted(ceil(seconds / 60), "minute")
        super().__init__(429, "Wait a little", f"There have been too many {what}. Try again in {wait}.", seconds)
