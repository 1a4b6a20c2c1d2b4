from django.urls import path

from assignments.views import progress, setting, worksheets

app_name = "assignments"
urlpatterns = [
    path("begin", progress.begin, name="begin"),
    path("leagues/<slug>/live", progress.live, name="live"),
    path("leagues/<slug>/assignments", setting.index, name="index"),
    path("leagues/<slug>/assignments/<int:number>", progress.table, name="table"),
    path("leagues/<slug>/assignments/<int:number>.csv", progress.spreadsheet, name="spreadsheet"),
    path("leagues/<slug>/gradebook.csv", progress.gradebook, {"suffix": "csv"}, name="gradebook_csv"),
    path("leagues/<slug>/gradebook.xlsx", progress.gradebook, {"suffix": "xlsx"}, name="gradebook_xlsx"),
    path("leagues/<slug>/assignments/<int:number>/worksheet", worksheets.worksheet, name="worksheet"),
    path(
        "leagues/<slug>/assignments/<int:number>/answers", worksheets.worksheet, {"with_answers": True}, name="answers"
    ),
    path("leagues/<slug>/assignments/<int:number>/edit", setting.ChangeAssignmentView.as_view(), name="change"),
    path("leagues/<slug>/assignments/<int:number>/delete", setting.delete, name="delete"),
    path("leagues/<slug>/assignments/<int:number>/extensions", setting.ExtensionsView.as_view(), name="extensions"),
    path("leagues/<slug>/time-zone", setting.TimeZoneView.as_view(), name="time_zone"),
]
