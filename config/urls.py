from django.contrib import admin
from django.urls import include, path

from core.accounts.languages import switch_language
from core.guards.views import healthz
from core.play.views import switch

# The games come first, because nearly every request is a move.
urlpatterns = [
    path("", include("towers.urls")),
    path("", include("lanterns.urls")),
    path("", include("towers.packs.urls")),
    path("", include("pages.urls")),
    path("", include("albums.urls")),
    path("", include("core.accounts.urls")),
    path("", include("leagues.urls")),
    path("", include("assignments.urls")),
    path("instant", switch, name="instant"),
    path("language", switch_language, name="set_language"),
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
]
handler400 = "core.guards.views.bad_request"
handler403 = "core.guards.views.forbidden"
handler404 = "core.guards.views.not_found"
handler500 = "core.guards.views.server_error"
