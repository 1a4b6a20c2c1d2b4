"""Reporting something to the curators."""

from typing import Any

from django.core.signing import Signer
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.views.generic import FormView

from albums.forms import ReportForm
from albums.models import SavedAlbum
from core.accounts.visitor import SiteRequest
from core.guards.decorators import require_same_origin
from core.guards.ratelimits import RateLimit, client_network
from core.guards.views import RefusalFormMixin

REPORTS = RateLimit("reports", "reports from your network this hour", 10)
MAX_OPEN_REPORTS = 50  # on one subject: more would tell a curator nothing new


@method_decorator(require_same_origin, name="dispatch")
class BaseReportView(RefusalFormMixin, FormView[ReportForm]):
    request: SiteRequest
    template_name = "albums/report.html"
    form_class = ReportForm
    noun: str
    subjects: QuerySet[Any]

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.subject: Any = self.subjects.filter(pk=kwargs["id"]).first()
        if self.subject is None:
            raise Http404(f"That {self.noun} is gone already.")
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(subject=self.subject, noun=self.noun, sent=self._has_receipt(), **kwargs)

    def form_valid(self, form: ReportForm) -> HttpResponse:
        self.request.visitor.check_has_cookie()
        REPORTS.consume(client_network(self.request))
        with transaction.atomic():
            if not self.subjects.select_for_update().filter(pk=self.subject.pk).first():
                raise Http404(f"That {self.noun} is gone already.")
            if self.subject.reports.count() < MAX_OPEN_REPORTS:
                self.subject.reports.create(reason=form.cleaned_data["reason"])
        return redirect(f"{self.request.path}?sent={self._receipt()}")

    def _receipt(self) -> str:
        """In the address, because a message would cost a guest a second cookie."""
        return Signer(salt="report").signature(f"{self.subject.pk} {self.request.visitor.player}")

    def _has_receipt(self) -> bool:
        return self.request.GET.get("sent") == self._receipt()


class ReportView(BaseReportView):
    noun = "album"
    subjects = SavedAlbum.objects.visible().defer("text")
