from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from core.accounts.credentials import code_already_made, is_current_code, limit_guesses
from core.accounts.models import User
from core.accounts.names import MAX_TYPED, fold_name, is_reserved, normalize_name
from core.accounts.visitor import AccountRequest
from core.forms import send_back_initial
from core.text import isolate

_PASSWORD_HELP = gettext_lazy("At least 8 characters, and not a common one.")
_EMAIL_HELP = gettext_lazy("Used only to reset a forgotten password, once you have confirmed it by a mailed link.")


class NameField(auth_forms.UsernameField):
    """Django's counts a name's length before its accents are joined to their letters."""

    def to_python(self, value: Any) -> str:
        return normalize_name(forms.CharField.to_python(self, value) or "")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return super().widget_attrs(widget) | {"maxlength": MAX_TYPED, "dir": "auto", "spellcheck": "false"}


def _not_mine_field() -> forms.BooleanField:
    return forms.BooleanField(
        label=gettext_lazy("This is a shared device"),
        help_text=gettext_lazy(
            "You are signed out when the browser closes, or after 12 hours. "
            "What others played here stays out of your account."
        ),
        required=False,
    )


def _password_field(label: StrOrPromise, autocomplete: str, help_text: StrOrPromise = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget, help_text=help_text)


def _drop_useless_email_field(form: forms.BaseForm) -> None:
    """A site that sends no mail asks for no address. One that was typed before its mail stopped is still taken."""
    if not settings.SENDS_MAIL and "email" not in form.data:
        del form.fields["email"]


def _check_not_reserved(name: str, current: str = "") -> str:
    if is_reserved(name) and fold_name(name) != fold_name(current):
        raise forms.ValidationError(_("That name is reserved. Choose another."))
    return name


class SignUpForm(auth_forms.BaseUserCreationForm[User]):
    password1 = _password_field(gettext_lazy("Password"), "new-password", _PASSWORD_HELP)
    password2 = _password_field(gettext_lazy("Password again"), "new-password")
    not_mine = _not_mine_field()

    class Meta:
        model = User
        fields = ["username", "password1", "password2", "email"]
        field_classes = {"username": NameField}
        labels = {"email": gettext_lazy("E-mail (optional)")}
        help_texts = {"email": _EMAIL_HELP}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _drop_useless_email_field(self)

    def clean_username(self) -> str:
        return _check_not_reserved(self.cleaned_data["username"])

    def validate_password_for_user(self, user: User, password_field_name: str = "") -> None:
        """Django would report a weak password under its repetition."""
        super().validate_password_for_user(user, "password1")  # type: ignore[misc]


class ThrottledSignInForm(auth_forms.AuthenticationForm):
    username = NameField(widget=forms.TextInput({"autofocus": True}))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs["maxlength"] = MAX_TYPED  # Django has just set the stored length

    def clean(self) -> dict[str, Any]:
        if self.errors or self.request is None:
            return self.cleaned_data
        name = self.cleaned_data["username"]
        user = User.objects.known_as(name)
        with limit_guesses(self.request, user.username if user else name):
            if user is None or user.folded_name == fold_name(name):
                return super().clean()
            if not (user.check_password(self.cleaned_data["password"]) and user.is_active):
                raise self.get_invalid_login_error()
        self.data = dict(self.data.items(), username=user.username)  # so that the form comes back with it
        notice = _(
            "A curator has taken the name %(old)s out of use, and your account is now called %(new)s. "
            "Sign in with that name and the same password."
        )
        raise forms.ValidationError(notice % {"old": isolate(name), "new": user})


class SignInForm(ThrottledSignInForm):
    not_mine = _not_mine_field()
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": gettext_lazy("That name and password do not match an account."),
    }


class SecretCheckingForm(forms.Form):
    def __init__(self, request: AccountRequest, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.request = request

    def check_password(self, password: str) -> None:
        with limit_guesses(self.request, self.request.user.username):
            if not self.request.user.check_password(password):
                raise forms.ValidationError(_("That is not your password."))


class RecoverForm(SecretCheckingForm):
    username = NameField(label=pgettext_lazy("account", "Name"))
    code = forms.CharField(
        label=gettext_lazy("Recovery code"), max_length=60, widget=forms.TextInput({"autocomplete": "off"})
    )
    new_password1 = _password_field(gettext_lazy("New password"), "new-password", _PASSWORD_HELP)
    new_password2 = _password_field(gettext_lazy("New password again"), "new-password")
    not_mine = _not_mine_field()
    user: User

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        request, user = self.request, User.objects.known_as(data["username"])
        with limit_guesses(request, user.username if user else data["username"], at_code=True):
            is_proven = user and (is_current_code(user, data["code"]) or code_already_made(request, user))
            if not (user and user.is_active and is_proven):
                raise forms.ValidationError(_("That name and code do not match. A code works only once."))
        if data["new_password1"] != data["new_password2"]:
            raise forms.ValidationError({"new_password2": _("The two passwords differ.")})
        try:
            validate_password(data["new_password1"], user)
        except forms.ValidationError as error:
            self.add_error("new_password1", error)
        self.user = user
        return data


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    new_password1 = _password_field(gettext_lazy("New password"), "new-password", _PASSWORD_HELP)
    new_password2 = _password_field(gettext_lazy("New password again"), "new-password")

    def validate_password_for_user(self, user: User, password_field_name: str = "") -> None:
        super().validate_password_for_user(user, "new_password1")

    def save(self, commit: bool = True) -> User:
        """Django would write every field back, and undo what a curator has changed meanwhile."""
        user: User = super().save(commit=False)
        user.save(update_fields=["password"])
        return user


class ConfirmPasswordForm(SecretCheckingForm):
    """For steps that somebody passing an unlocked screen should not be able to take."""

    password = _password_field(gettext_lazy("Your password"), "current-password")

    def clean_password(self) -> None:
        self.check_password(self.cleaned_data["password"])


class DeleteAccountForm(ConfirmPasswordForm):
    def clean(self) -> None:
        """The page names the leagues whose losses it told of, each by its fingerprint."""
        told_of = self.data.get("leagues")
        fingerprints = [None] if told_of is None else told_of.split()
        if not all(any(map(league.was_shown_as, fingerprints)) for league in self.request.user.owned_leagues.all()):
            reason = _(
                "Nothing was deleted, because a league of yours is new or has changed since this page was opened. "
                "Read what happens to it, and ask again."
            )
            raise forms.ValidationError(reason)


class ChangeEmailForm(ConfirmPasswordForm):
    email = forms.EmailField(
        label=gettext_lazy("E-mail"),
        required=False,
        max_length=254,
        help_text=format_lazy("{} {}", _EMAIL_HELP, gettext_lazy("Leave it empty to remove it.")),
    )
    field_order = ["email"]

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        send_back_initial(self, "email")
        _drop_useless_email_field(self)


class ChangePasswordForm(SecretCheckingForm, NewPasswordForm):
    old_password = _password_field(gettext_lazy("Current password"), "current-password")
    field_order = ["old_password"]

    def clean_old_password(self) -> None:
        self.check_password(self.cleaned_data["old_password"])


class PrivacyForm(forms.Form):
    private = forms.BooleanField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        send_back_initial(self)


class ChangeNameForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": NameField}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        send_back_initial(self)

    def clean_username(self) -> str:
        if "username" not in self.changed_data:
            return self.instance.username
        return _check_not_reserved(self.cleaned_data["username"], self.instance.username)
