from django.urls import path

from core.accounts import doors, own

urlpatterns = [
    path("account", own.overview),
    path("account/signup", doors.signup),
    path("account/login", doors.login),
    path("account/logout", doors.logout),
    path("account/recover", doors.recover),
    path("account/reset", doors.reset),
    path("account/reset/<uidb64>/<token>", doors.ResetLinkView.as_view()),
    path("account/name", own.name),
    path("account/email", own.email),
    path("account/password", own.password),
    path("account/code", own.code),
    path("account/delete", own.delete),
]
