from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from core.accounts.models import User
from core.accounts.ratelimits import limit_guesses
from core.accounts.recovery import digest

RESERVED = frozenset(
    ("account", "admin", "administrator", "anonymous", "curator", "guest", "lamplighter", "moderator", "nobody")
) | {"operator", "root", "staff", "support", "system", "you"}
_PASSWORD_HELP = "At least 8 characters, and not a common one."


def _not_mine() -> forms.BooleanField:
    return forms.BooleanField(label="This browser’s progress is not mine", required=False)


def _password(label: str, autocomplete: str, help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget, help_text=help_text)


def _free_name(name: str, current: str = "") -> str:
    if name.lower() in RESERVED and name.lower() != current.lower():
        raise forms.ValidationError("That name is reserved. Choose another.")
    return name


class SignUpForm(auth_forms.BaseUserCreationForm[User]):
    password1 = _password("Password", "new-password", _PASSWORD_HELP)
    password2 = _password("Password again", "new-password")
    not_mine = _not_mine()

    class Meta:
        model = User
        fields = ["username", "password1", "password2", "email"]
        field_classes = {"username": auth_forms.UsernameField}
        labels = {"email": "E-mail (optional)"}
        help_texts = {"email": "Used only to reset a forgotten password."}

    def clean_username(self) -> str:
        return _free_name(self.cleaned_data["username"])


class ThrottledSignInForm(auth_forms.AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        if self.errors or self.request is None:
            return self.cleaned_data
        with limit_guesses(self.request, self.cleaned_data["username"]):
            return super().clean()


class SignInForm(ThrottledSignInForm):
    not_mine = _not_mine()
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match an account.",
    }


class RecoverForm(forms.Form):
    username = auth_forms.UsernameField(label="Name", max_length=20)
    code = forms.CharField(label="Recovery code", max_length=60, widget=forms.TextInput({"autocomplete": "off"}))
    new_password1 = _password("New password", "new-password", _PASSWORD_HELP)
    new_password2 = _password("New password again", "new-password")
    not_mine = _not_mine()
    user: User

    def __init__(self, request: HttpRequest, *args: Any) -> None:
        super().__init__(*args)
        self.request = request

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        with limit_guesses(self.request, data["username"]):
            user = User.objects.named(data["username"]).filter(is_active=True).first()
            if not (user and constant_time_compare(user.recovery, digest(data["code"]))):
                raise forms.ValidationError("That name and code do not match. A code works only once.")
        if data["new_password1"] != data["new_password2"]:
            raise forms.ValidationError({"new_password2": "The two passwords differ."})
        validate_password(data["new_password1"], user)
        self.user = user
        return data


class ResetForm(forms.Form):
    email = forms.EmailField(label="E-mail", max_length=254, widget=forms.EmailInput({"autocomplete": "email"}))


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    new_password1 = _password("New password", "new-password", _PASSWORD_HELP)
    new_password2 = _password("New password again", "new-password")


class ConfirmForm(forms.Form):
    """For steps that somebody passing an unlocked screen should not be able to take."""

    password = _password("Your password", "current-password")

    def __init__(self, request: HttpRequest, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request, self.user = request, user

    def clean_password(self) -> None:
        _check_password(self.request, self.user, self.cleaned_data["password"])


class EmailForm(ConfirmForm):
    email = forms.EmailField(label="E-mail", required=False, max_length=254, help_text="Leave it empty to remove it.")
    field_order = ["email"]


class PasswordForm(NewPasswordForm):
    old_password = _password("Current password", "current-password")
    field_order = ["old_password"]

    def __init__(self, request: HttpRequest, user: User, *args: Any) -> None:
        super().__init__(user, *args)
        self.request = request

    def clean_old_password(self) -> None:
        _check_password(self.request, self.user, self.cleaned_data["old_password"])


class NameForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["username"]

    def clean_username(self) -> str:
        return _free_name(self.cleaned_data["username"], self.instance.username)


def _check_password(request: HttpRequest, user: User, password: str) -> None:
    with limit_guesses(request, user.username):
        if not user.check_password(password):
            raise forms.ValidationError("That is not your password.")
