from typing import Any

from django.conf import settings
from django.contrib.auth.mixins import LoginRequiredMixin
from django.contrib.auth.views import RedirectURLMixin
from django.contrib.messages.views import SuccessMessageMixin
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView
from django.views.generic.base import ContextMixin

from core.accounts.visitor import AccountRequest
from core.guards.mixins import RefusalFormMixin

_LONGEST_NEXT = 2000


class NextPageMixin(RedirectURLMixin, ContextMixin):
    """Goes on to `next`, if that is a page of this site which a redirect can name."""

    next_page = settings.LOGIN_REDIRECT_URL

    def get_redirect_url(self) -> str:
        url = super().get_redirect_url()
        return url if url.isprintable() and len(url) < _LONGEST_NEXT else ""

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"next": self.get_success_url()}


@method_decorator(sensitive_post_parameters(), name="dispatch")
class AccountFormView(LoginRequiredMixin, SuccessMessageMixin[Any], RefusalFormMixin, FormView[Any]):
    """A form about the account that is signed in."""

    request: AccountRequest
    success_url = reverse_lazy("accounts:settings")


class RequestFormMixin(RefusalFormMixin):
    """For a form that checks a secret: it needs the request, to count the guess against the right network."""

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}
