from django.urls import path

from core.leagues import views

app_name = "leagues"
urlpatterns = [
    path("leagues", views.IndexView.as_view(), name="index"),
    path("leagues/join/<invite>", views.join, name="join"),
    path("leagues/<slug>", views.detail, name="detail"),
    path("leagues/<slug>/manage", views.ManageView.as_view(), name="manage"),
    path("leagues/<slug>/renew", views.renew_invite, name="renew_invite"),
    path("leagues/<slug>/remove", views.remove_member, name="remove_member"),
    path("leagues/<slug>/leave", views.leave, name="leave"),
]
