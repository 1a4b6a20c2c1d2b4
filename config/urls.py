from django.contrib import admin
from django.urls import include, path

from core.guards.views import healthz
from core.play.instant import switch

# The games come first, because nearly every request is a move.
urlpatterns = [
    path("", include("towers.urls")),
    path("", include("towers.grid.urls")),
    path("", include("lanterns.urls")),
    path("", include("towers.logic.urls")),
    path("", include("towers.packs.urls")),
    path("", include("pages.urls")),
    path("", include("albums.urls")),
    path("", include("core.accounts.urls")),
    path("", include("core.leagues.urls")),
    path("", include("assignments.urls")),
    path("instant", switch, name="instant"),
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
]
handler400 = "pages.views.errors.bad_request"
handler403 = "pages.views.errors.forbidden"
handler404 = "pages.views.errors.not_found"
handler500 = "pages.views.errors.server_error"
