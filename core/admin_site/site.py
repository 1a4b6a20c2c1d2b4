from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path
from django.utils.decorators import method_decorator

from core.accounts.forms import ThrottledSignInForm
from core.admin_site.dailies import daily_context
from core.admin_site.dashboard import dashboard_context
from core.daily.game import daily_game_or_404
from core.guards.decorators import allow_own_scripts


class AdminSignInForm(ThrottledSignInForm, AdminAuthenticationForm):
    error_messages = {
        **AdminAuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match a curator’s account.",
    }


class CuratorSite(admin.AdminSite):
    site_header = site_title = "Lamplighter curator"
    index_title = "Today"
    index_template = "admin/front_page.html"
    login_form = AdminSignInForm

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [path("dailies/<slug:slug>/", self.admin_view(self.daily), name="daily_figures"), *super().get_urls()]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        return allow_own_scripts(super().admin_view(view, cacheable))

    @method_decorator(allow_own_scripts)
    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().login(request, extra_context)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Campaigns are a curator's daily work, so they come first."""
        return sorted(super().get_app_list(request, app_label), key=lambda app: app["app_label"] != "towers")

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        return super().index(request, dashboard_context() | (extra_context or {}))

    def daily(self, request: HttpRequest, slug: str) -> TemplateResponse:
        context = self.each_context(request) | daily_context(daily_game_or_404(slug))
        return TemplateResponse(request, "admin/daily_figures.html", context)
