from django.urls import path

from assignments.views import setting, tables, worksheets

app_name = "assignments"
urlpatterns = [
    path("leagues/<slug>/assignments", setting.index, name="index"),
    path("leagues/<slug>/assignments/<int:number>", tables.table, name="table"),
    path("leagues/<slug>/assignments/<int:number>.csv", tables.spreadsheet, name="spreadsheet"),
    path("leagues/<slug>/assignments/<int:number>/worksheet", worksheets.worksheet, name="worksheet"),
    path("leagues/<slug>/assignments/<int:number>/answers", worksheets.answers, name="answers"),
    path("leagues/<slug>/assignments/<int:number>/edit", setting.ChangeView.as_view(), name="change"),
    path("leagues/<slug>/assignments/<int:number>/delete", setting.delete, name="delete"),
]
