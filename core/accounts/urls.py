from django.urls import path

from core.accounts.views import auth, cards, recovery, settings

app_name = "accounts"
urlpatterns = [
    path("card", cards.CardView.as_view(), name="card"),
    path("account/not-you", cards.not_you, name="not_you"),
    path("account/keep", cards.KeepView.as_view(), name="keep"),
    path("account/signup", auth.SignUpView.as_view(), name="signup"),
    path("account/login", auth.SignInView.as_view(), name="login"),
    path("account/merged", auth.merged, name="merged"),
    path("account/logout", auth.sign_out, name="logout"),
    path("account/code", recovery.RecoveryCodeView.as_view(), name="recovery_code"),
    path("account/recover", recovery.RecoverView.as_view(), name="recover"),
    path("account/reset", recovery.PasswordResetView.as_view(), name="password_reset"),
    path("account/reset/<uidb64>/<token>", recovery.PasswordResetConfirmView.as_view(), name="password_reset_confirm"),
    path("account", settings.overview, name="settings"),
    path("account/name", settings.ChangeNameView.as_view(), name="change_name"),
    path("account/email", settings.ChangeEmailView.as_view(), name="change_email"),
    path("account/email/send", settings.send_confirmation, name="send_confirmation"),
    path("account/email/confirm", settings.confirm, name="confirm_email"),
    path("account/password", settings.ChangePasswordView.as_view(), name="change_password"),
    path("account/delete", settings.DeleteAccountView.as_view(), name="delete"),
]
