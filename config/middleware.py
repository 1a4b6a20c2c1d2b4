from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class GZipTextMiddleware(GZipMiddleware):
    """Leaves out pictures and archives, which are compressed already.

    Against BREACH, Django pads each answer by a random length, and masks the CSRF token afresh.
    """

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith(("text/", "application/json", "image/svg+xml")):
            return super().process_response(request, response)
        return response
