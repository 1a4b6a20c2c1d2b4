from collections.abc import Callable
from functools import wraps
from typing import Any

from csp.constants import SELF
from csp.decorators import csp_update
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.views.decorators.csrf import csrf_exempt

from core.guards.origin import foreign_request_refusal, is_same_origin

View = Callable[..., HttpResponseBase]

allow_own_scripts = csp_update({"script-src": [SELF], "connect-src": [SELF]})


def require_same_origin(view: View) -> View:
    """Refuses a POST from another site. It replaces the CSRF token, which would cost a guest a second cookie."""

    @csrf_exempt
    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method == "POST" and not is_same_origin(request, "Origin"):
            raise foreign_request_refusal(request)
        return view(request, *args, **kwargs)

    return checked
