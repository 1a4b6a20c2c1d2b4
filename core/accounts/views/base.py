"""What the account pages share."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.mixins import LoginRequiredMixin
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse, reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView
from django.views.generic.base import ContextMixin

from core.accounts.visitor import AccountRequest, cookie_options
from core.guards.views import RefusalFormMixin

CODE_COOKIE = "recovery_code"
_CODE_COOKIE_AGE = timedelta(minutes=10)
_LONGEST_NEXT = 2000

# Without `no-store`, Back would bring the page up again after a sign-out, with any password still in it.
secret_form_page = method_decorator([never_cache, sensitive_post_parameters()], name="dispatch")


def next_page_url(request: HttpRequest) -> str:
    """`next`, if that is a page of this site which a redirect can name, or else the player's own page."""
    url = request.POST.get("next", request.GET.get("next", ""))
    is_ours = url_has_allowed_host_and_scheme(url, request.get_host(), require_https=request.is_secure())
    return url if is_ours and url.isprintable() and len(url) < _LONGEST_NEXT else reverse(settings.LOGIN_REDIRECT_URL)


def redirect_to_code(request: HttpRequest, code: str) -> HttpResponse:
    """The next page shows a new recovery code once. A redirect first, so that reloading sends no password again."""
    response = redirect(reverse("accounts:recovery_code", query={"next": next_page_url(request)}))
    # In a cookie, so that the site never holds more than its hash.
    response.set_cookie(CODE_COOKIE, code, path=reverse("accounts:recovery_code"), **cookie_options(_CODE_COOKIE_AGE))
    return response


class NextPageMixin(ContextMixin):
    """Keeps `next` in the form, and goes on to it afterwards."""

    request: Any

    def get_success_url(self) -> str:
        return next_page_url(self.request)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"next": next_page_url(self.request)}


@secret_form_page
class AccountFormView(LoginRequiredMixin, SuccessMessageMixin[Any], RefusalFormMixin, FormView[Any]):
    """A form about the account that is signed in."""

    request: AccountRequest
    success_url = reverse_lazy("accounts:settings")


class RequestFormMixin(RefusalFormMixin):
    """For a form that checks a secret: it needs the request, to count the guess against the right network."""

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}
