from django.urls import path

from assignments import views

app_name = "assignments"
urlpatterns = [
    path("leagues/<slug>/assignments", views.index, name="index"),
    path("leagues/<slug>/assignments/<int:number>", views.table, name="table"),
    path("leagues/<slug>/assignments/<int:number>.csv", views.spreadsheet, name="spreadsheet"),
    path("leagues/<slug>/assignments/<int:number>/worksheet", views.worksheet, name="worksheet"),
    path("leagues/<slug>/assignments/<int:number>/answers", views.worksheet, {"with_answers": True}, name="answers"),
    path("leagues/<slug>/assignments/<int:number>/edit", views.ChangeAssignmentView.as_view(), name="change"),
    path("leagues/<slug>/assignments/<int:number>/delete", views.delete, name="delete"),
]
