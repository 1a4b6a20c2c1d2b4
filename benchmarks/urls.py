"""The site, with the yardstick ahead of it."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from config import urls
from towers.campaigns import catalog


def refresh_catalog(request: HttpRequest) -> HttpResponse:
    """What a worker does every few seconds, on demand."""
    catalog.invalidate()
    catalog.catalog()
    return HttpResponse()


urlpatterns = [path("empty", lambda request: HttpResponse()), path("refresh", refresh_catalog), *urls.urlpatterns]
