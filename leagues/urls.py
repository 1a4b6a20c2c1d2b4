from django.urls import path

from leagues.views import joining, managing, tables

app_name = "leagues"
urlpatterns = [
    path("leagues", joining.IndexView.as_view(), name="index"),
    path("leagues/join/<invite>", joining.join, name="join"),
    path("leagues/<slug>", tables.week, name="detail"),
    path("leagues/<slug>/week/<when>", tables.week, name="week"),
    path("leagues/<slug>/today", tables.today, name="today"),
    path("leagues/<slug>/race/<game_slug>/<when>", tables.race, name="race"),
    path("leagues/<slug>/stars", tables.campaign_stars, name="stars"),
    path("leagues/<slug>/winners", tables.winners, name="winners"),
    path("leagues/<slug>/manage", managing.ManageView.as_view(), name="manage"),
    path("leagues/<slug>/labels", managing.LabelsView.as_view(), name="labels"),
    path("leagues/<slug>/races", managing.races, name="races"),
    path("leagues/<slug>/renew", managing.renew_invite, name="renew_invite"),
    path("leagues/<slug>/remove", managing.remove_member, name="remove_member"),
    path("leagues/<slug>/hand-over", managing.hand_over, name="hand_over"),
    path("leagues/<slug>/leave", joining.leave, name="leave"),
]
