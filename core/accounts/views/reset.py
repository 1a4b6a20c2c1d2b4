"""Getting back into an account by a mailed link. `next` is carried through the mail to the sign-in."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.generic import FormView

from core.accounts import ratelimits
from core.accounts.forms import NewPasswordForm, ResetForm
from core.accounts.mail import MailServer, send_reset_links
from core.accounts.recovery_codes import renew_code
from core.accounts.views.base import NextPageMixin, next_page_url, secret_form_page
from core.guards.origin import site_root
from core.guards.ratelimits import client_network
from core.guards.views import RefusalFormMixin


@secret_form_page
class PasswordResetView(NextPageMixin, RefusalFormMixin, FormView[ResetForm]):
    template_name = "accounts/reset.html"
    form_class = ResetForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.SENDS_MAIL:
            return redirect(reverse("accounts:recover", query=_next_query(request)))
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(mails_per_hour=ratelimits.RESET_MAILS.most, **kwargs)

    def form_valid(self, form: ResetForm) -> HttpResponse:
        request, query = self.request, _next_query(self.request)
        match send_reset_links(form.cleaned_data["email"], client_network(request), site_root(request), query):
            case MailServer.FAILED:
                form.add_error(None, "The site cannot send mail just now. Try again later, or use your recovery code.")
                return self.form_invalid(form)
            case MailServer.SLOW:
                messages.warning(request, "The mail server has not answered yet. If no link comes soon, ask again.")
            case MailServer.READY:
                messages.success(
                    request, "If an account has that address and has confirmed it, it is being sent a link."
                )
        return redirect(reverse("accounts:password_reset", query=query))


class PasswordResetConfirmView(NextPageMixin, auth_views.PasswordResetConfirmView):
    template_name = "accounts/reset_link.html"
    form_class = NewPasswordForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(request, *args, **kwargs)
        if kwargs["token"] != self.reset_url_token and isinstance(response, HttpResponseRedirect):
            # Django moves the token out of the address by a redirect, and drops the query.
            arguments = [kwargs["uidb64"], self.reset_url_token]
            response["Location"] = reverse(
                "accounts:password_reset_confirm", args=arguments, query=_next_query(request)
            )
        return response

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        ratelimits.forget_guesses(self.request, form.user.username)
        self.request.session.save()
        # Whoever made the reset necessary may hold the old code.
        context = {"user": form.user, "code": renew_code(form.user)}
        messages.success(self.request, render_to_string("accounts/password_is_reset.html", context))
        return response

    def get_success_url(self) -> str:
        return reverse("accounts:login", query=_next_query(self.request))


def _next_query(request: HttpRequest) -> dict[str, str]:
    url = next_page_url(request)
    return {} if url == reverse(settings.LOGIN_REDIRECT_URL) else {"next": url}
