from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core.database.waiting import waiting_at_most
from core.guards.outage import report_outage
from core.models import SiteState

HEALTH_SECONDS = 3


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Checks the database with a write, because a locked or full one still answers reads."""
    try:
        with waiting_at_most(HEALTH_SECONDS):
            SiteState.objects.update_or_create(name="health", defaults={"value": timezone.now().isoformat()})
    except DatabaseError as error:
        return report_outage(error).apply_to(HttpResponse("database unavailable\n", content_type="text/plain"))
    return HttpResponse("ok\n", content_type="text/plain")
