from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from core.guards.exceptions import RefusedError
from core.guards.middleware import Handler
from core.guards.outage import OUTAGE_ERRORS, logging_outage, report_outage
from core.submissions import claims
from core.submissions.fingerprint import Fingerprint


def repeated_post_middleware(get_response: Handler) -> Handler:
    """On a second tap the browser drops the first answer, so the second gets a copy of it, cookies and all.

    It stands outside the session and the CSRF check, because the first POST may have outdated both.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        post = Fingerprint.of(request) if request.method == "POST" else None
        if post is None:
            return get_response(request)
        try:
            earlier = claims.claim_or_wait(post)
        except RefusedError as refusal:
            return refusal.response()
        except OUTAGE_ERRORS as error:
            # The view may need no database, and if it does, it shows the form again with what was typed.
            report_outage(error)
            return get_response(request)
        if earlier:
            return post.decrypt_response(earlier) or get_response(request)
        response = get_response(request)
        _store_or_release(post, response)
        return response

    return middleware


def _store_or_release(post: Fingerprint, response: HttpResponse) -> None:
    """Stores a redirect, which means that the view changed something. Other responses are safe to make again."""
    with logging_outage():
        if isinstance(response, HttpResponseRedirect):
            claims.store_response(post, response)
        else:
            claims.release(post)
