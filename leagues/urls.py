from django.urls import path

from leagues import views

app_name = "leagues"
urlpatterns = [
    path("leagues", views.LeagueListView.as_view(), name="index"),
    path("leagues/join/<invite>", views.join, name="join"),
    path("leagues/<slug>", views.week, name="detail"),
    path("leagues/<slug>/week/<when>", views.week, name="week"),
    path("leagues/<slug>/today", views.today, name="today"),
    path("leagues/<slug>/race/<game_slug>/<when>", views.race, name="race"),
    path("leagues/<slug>/stars", views.campaign_stars, name="stars"),
    path("leagues/<slug>/winners", views.winners, name="winners"),
    path("leagues/<slug>/manage", views.ManageView.as_view(), name="manage"),
    path("leagues/<slug>/labels", views.LabelsView.as_view(), name="labels"),
    path("leagues/<slug>/races", views.races, name="races"),
    path("leagues/<slug>/renew", views.renew_invite, name="renew_invite"),
    path("leagues/<slug>/remove", views.remove_member, name="remove_member"),
    path("leagues/<slug>/hand-over", views.hand_over, name="hand_over"),
    path("leagues/<slug>/leave", views.leave, name="leave"),
]
