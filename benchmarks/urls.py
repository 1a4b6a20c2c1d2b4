"""The site, with the yardstick ahead of it."""

from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.urls import path

from config import urls
from towers.campaigns import catalog


def refresh_catalog(request: HttpRequest) -> HttpResponse:
    """What a worker does every few seconds, on demand."""
    catalog.invalidate()
    catalog.catalog()
    return HttpResponse()


def forget(request: HttpRequest) -> HttpResponse:
    for cache in caches.all():
        cache.clear()
    return HttpResponse()


urlpatterns = [
    path("empty", lambda request: HttpResponse()),
    path("refresh", refresh_catalog),
    path("forget", forget),
    *urls.urlpatterns,
]
