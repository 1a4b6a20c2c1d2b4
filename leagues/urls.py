from django.urls import path

from leagues.views import joining, manage, pupils, tables

app_name = "leagues"
urlpatterns = [
    path("leagues", joining.LeagueListView.as_view(), name="index"),
    path("leagues/new-class", pupils.NewClassView.as_view(), name="new_class"),
    path("leagues/join/<invite>", joining.join, name="join"),
    path("leagues/<slug>", tables.week, name="detail"),
    path("leagues/<slug>/week/<when>", tables.week, name="week"),
    path("leagues/<slug>/today", tables.today, name="today"),
    path("leagues/<slug>/race/<game_slug>/<when>", tables.race, name="race"),
    path("leagues/<slug>/stars", tables.campaign_stars, name="stars"),
    path("leagues/<slug>/winners", tables.winners, name="winners"),
    path("leagues/<slug>/manage", manage.ManageView.as_view(), name="manage"),
    path("leagues/<slug>/labels", manage.LabelsView.as_view(), name="labels"),
    path("leagues/<slug>/pupils", pupils.RegisterView.as_view(), name="pupils"),
    path("leagues/<slug>/pupils/cards", pupils.new_cards, name="cards"),
    path("leagues/<slug>/pupils/delete", pupils.delete_pupils, name="delete_pupils"),
    path("leagues/<slug>/pupils/<int:pupil>", pupils.PupilView.as_view(), name="pupil"),
    path("leagues/<slug>/pupils/<int:pupil>/keep", pupils.keep_pupil, name="keep_pupil"),
    path("leagues/<slug>/races", manage.races, name="races"),
    path("leagues/<slug>/language", manage.language, name="language"),
    path("leagues/<slug>/renew", manage.renew_invite, name="renew_invite"),
    path("leagues/<slug>/teachers", manage.teachers, name="teachers"),
    path("leagues/<slug>/teachers/invite", manage.teacher_invite, name="teacher_invite"),
    path("leagues/<slug>/remove", manage.remove_member, name="remove_member"),
    path("leagues/<slug>/hand-over", manage.hand_over, name="hand_over"),
    path("leagues/<slug>/leave", joining.leave, name="leave"),
]
