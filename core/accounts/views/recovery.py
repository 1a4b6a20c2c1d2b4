"""Getting back into an account, by its recovery code or by a mailed link."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.generic import FormView

from core.accounts.credentials import code_already_made, forget_guesses, is_current_code, renew_code
from core.accounts.forms import ConfirmPasswordForm, NewPasswordForm, RecoverForm
from core.accounts.mail import RESET_MAILS, MailServer, send_reset_links
from core.accounts.models import Player
from core.accounts.views.auth import (
    CODE_COOKIE,
    NextPageMixin,
    RequestFormMixin,
    next_page_url,
    redirect_to_code,
    secret_form_page,
    sign_in_with_new_code,
)
from core.accounts.views.settings import AccountFormView
from core.accounts.visitor import SiteRequest, guest_id
from core.guards.exceptions import RefusedError
from core.guards.views import RefusalFormMixin


class RecoveryCodeView(NextPageMixin, RequestFormMixin, AccountFormView):
    """Shows a code that was just made, or else offers to make a new one."""

    template_name = "accounts/new_code.html"
    form_class = ConfirmPasswordForm

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        code = request.COOKIES.get(CODE_COOKIE)
        if request.method != "GET" or not code:
            return super().get(request, *args, **kwargs)
        response: HttpResponse
        if is_current_code(self.request.user, code):
            response = render(request, "accounts/code.html", {"code": code, "next": self.get_success_url()})
        else:
            response = self.render_to_response(self.get_context_data(replaced=True))
        response.delete_cookie(CODE_COOKIE, path=request.path, samesite="Lax")
        return response

    def form_valid(self, form: ConfirmPasswordForm) -> HttpResponse:
        return redirect_to_code(self.request, renew_code(self.request, self.request.user))


@secret_form_page
class RecoverView(NextPageMixin, RequestFormMixin, FormView[RecoverForm]):
    request: SiteRequest
    template_name = "accounts/recover.html"
    form_class = RecoverForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_mail=settings.SENDS_MAIL, **kwargs)

    def form_valid(self, form: RecoverForm) -> HttpResponse:
        request, user = self.request, form.user
        password = make_password(form.cleaned_data["new_password1"])
        with transaction.atomic():
            # In the order of `sign_in`. The code is read again under the lock, so that two requests cannot spend it.
            Player.lock_existing(pk=guest_id(request))
            Player.lock_account(user)
            user.refresh_from_db()
            if is_current_code(user, form.cleaned_data["code"]):
                user.password = password
                user.save(update_fields=["password"])
            elif not code_already_made(request, user):
                raise RefusedError(409, _("Already used"), _("That code has just been used."))
            forget_guesses(request, user.username)
            return sign_in_with_new_code(request, user, shared=form.cleaned_data["not_mine"])


@secret_form_page
class PasswordResetView(NextPageMixin, RefusalFormMixin, FormView[PasswordResetForm]):
    """`next` is carried through the mail to the sign-in."""

    template_name = "accounts/reset.html"
    form_class = PasswordResetForm
    extra_context = {"mails_per_hour": RESET_MAILS.most}

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.SENDS_MAIL:
            return redirect(reverse("accounts:recover", query=_next_query(request)))
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        request, query = self.request, _next_query(self.request)
        match send_reset_links(request, form.cleaned_data["email"], query):
            case MailServer.FAILED:
                form.add_error(
                    None, _("The site cannot send mail just now. Try again later, or use your recovery code.")
                )
                return self.form_invalid(form)
            case MailServer.SLOW:
                messages.warning(request, _("The mail server has not answered yet. If no link comes soon, ask again."))
            case MailServer.READY:
                messages.success(
                    request, _("If an account has that address and has confirmed it, it is being sent a link.")
                )
        return redirect(reverse("accounts:password_reset", query=query))


class PasswordResetConfirmView(NextPageMixin, auth_views.PasswordResetConfirmView):
    template_name = "accounts/reset_link.html"
    form_class = NewPasswordForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(request, *args, **kwargs)
        if kwargs["token"] != self.reset_url_token and isinstance(response, HttpResponseRedirect):
            # Django moves the token out of the address by a redirect, and drops the query.
            arguments, query = [kwargs["uidb64"], self.reset_url_token], _next_query(request)
            return redirect(reverse("accounts:password_reset_confirm", args=arguments, query=query))
        if not self.validlink and self.user and (code := code_already_made(request, self.user)):
            self._show_code(code)  # the first of two taps has used up the link
            return redirect(self.get_success_url())
        return response

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        forget_guesses(self.request, form.user.username)
        self.request.session.save()
        # Whoever made the reset necessary may hold the old code.
        self._show_code(renew_code(self.request, form.user))
        return response

    def _show_code(self, code: str) -> None:
        notice = render_to_string("accounts/password_is_reset.html", {"user": self.user, "code": code})
        messages.success(self.request, notice)

    def get_success_url(self) -> str:
        return reverse("accounts:login", query=_next_query(self.request))


def _next_query(request: HttpRequest) -> dict[str, str]:
    url = next_page_url(request)
    return {} if url == reverse(settings.LOGIN_REDIRECT_URL) else {"next": url}
