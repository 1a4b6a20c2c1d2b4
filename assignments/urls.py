from django.urls import path

from assignments.views import deadlines, files, live, setting, tables

app_name = "assignments"
urlpatterns = [
    path("begin", live.begin, name="begin"),
    path("leagues/<slug>/live", live.live, name="live"),
    path("leagues/<slug>/assignments", setting.index, name="index"),
    path("leagues/<slug>/assignments/<int:number>", tables.table, name="table"),
    path("leagues/<slug>/assignments/<int:number>.csv", files.spreadsheet, name="spreadsheet"),
    path("leagues/<slug>/gradebook.csv", files.gradebook, {"suffix": "csv"}, name="gradebook_csv"),
    path("leagues/<slug>/gradebook.xlsx", files.gradebook, {"suffix": "xlsx"}, name="gradebook_xlsx"),
    path("leagues/<slug>/assignments/<int:number>/worksheet", files.worksheet, name="worksheet"),
    path("leagues/<slug>/assignments/<int:number>/answers", files.worksheet, {"with_answers": True}, name="answers"),
    path("leagues/<slug>/assignments/<int:number>/edit", tables.ChangeAssignmentView.as_view(), name="change"),
    path("leagues/<slug>/assignments/<int:number>/delete", tables.delete, name="delete"),
    path("leagues/<slug>/assignments/<int:number>/extensions", deadlines.ExtensionsView.as_view(), name="extensions"),
    path("leagues/<slug>/time-zone", deadlines.TimeZoneView.as_view(), name="time_zone"),
]
