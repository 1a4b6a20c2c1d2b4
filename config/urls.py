from django.contrib import admin
from django.urls import include, path
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from core.guards.origin import require_same_origin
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
    path("language", require_same_origin(require_POST(set_language)), name="set_language"),
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
]
handler400 = "core.guards.views.bad_request"
handler403 = "core.guards.views.forbidden"
handler404 = "core.guards.views.not_found"
handler500 = "core.guards.views.server_error"
