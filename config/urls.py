from django.contrib import admin
from django.urls import include, path

from config.site import explainer, home, notices, profile
from core.guards.views import healthz

# The games come first, because nearly every request is a move.
urlpatterns = [
    path("", include("towers.urls")),
    path("", include("towers.grid.urls")),
    path("", include("lanterns.urls")),
    path("", home.home),
    path("", include("albums.urls")),
    path("", include("core.daily.urls")),
    path("", include("core.accounts.urls")),
    path("", include("core.leagues.urls")),
    path("me", profile.me),
    path("me.json", profile.me_json),
    path("player/<name>", profile.player),
    path("how-it-works", explainer.how_it_works),
    path("privacy", notices.privacy),
    path("robots.txt", notices.robots),
    path("favicon.ico", notices.favicon),
    path("healthz", healthz),
    path("admin/", admin.site.urls),
]
handler400 = notices.bad_request
handler403 = notices.forbidden
handler404 = notices.not_found
handler500 = notices.server_error
