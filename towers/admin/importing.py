"""Importing a campaign file in two steps: the curator sees what it would change, and then agrees to just that."""

from django import forms
from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from core.decoding import decode
from core.text import counted
from towers.admin.base import CatalogAdmin
from towers.campaign_file import import_campaign
from towers.campaign_format import CampaignError
from towers.models import Campaign

_PERMISSIONS = [f"towers.{action}_{model}" for action in ("add", "change") for model in ("campaign", "campaigntower")]
_SALT = "campaign import"


class ImportForm(forms.Form):
    file = forms.FileField(label="Campaign file (TOML)", allow_empty_file=True)


class ImportingAdmin(CatalogAdmin[Campaign]):
    def get_urls(self) -> list[URLPattern]:
        import_view = self.permitted_view(self.import_view, *_PERMISSIONS)
        return [path("import/", import_view, name="towers_campaign_import"), *super().get_urls()]

    def import_view(self, request: HttpRequest) -> HttpResponse:
        is_upload = request.method == "POST" and "shown" not in request.POST
        form = ImportForm(request.POST, request.FILES) if is_upload else ImportForm()
        faults: tuple[str, ...] = ()
        try:
            if "shown" in request.POST:
                text, digest = signing.loads(request.POST["shown"], salt=_SALT)
                return self._import(request, text.encode(), agreed=digest)
            if form.is_valid():
                return self._import(request, form.cleaned_data["file"].read())
        except CampaignError as error:
            faults = error.faults
        except signing.BadSignature:
            faults = ("the file did not arrive whole, so choose it again",)
        return self.render_page(request, "admin/towers/import.html", "Import a campaign", form=form, faults=faults)

    def _import(self, request: HttpRequest, data: bytes, agreed: str | None = None) -> HttpResponse:
        campaign, changes = import_campaign(data, dry_run=agreed is None, agreed=agreed)
        if not changes:
            self.message_user(request, f"“{campaign}” is like that already, so nothing changed.")
        elif agreed == changes.digest:
            self.log_change(request, campaign, " ".join(["Imported a file.", *changes.lines]))
            self.message_user(request, f"Imported “{campaign}”, with {counted(len(changes.lines), 'change')}.")
            if changes.warning:
                self.message_user(request, changes.warning, messages.WARNING)
        else:
            return self.render_page(
                request,
                "admin/towers/import_preview.html",
                f"Import “{campaign}”?",
                changes=changes,
                is_outdated=agreed is not None,
                # The page carries the file itself, compressed so that the largest still fits a request.
                shown=signing.dumps([decode(data), changes.digest], salt=_SALT, compress=True),
            )
        return redirect("admin:towers_campaign_change", campaign.pk)
