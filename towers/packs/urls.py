from django.urls import include, path, register_converter
from django.urls.converters import StringConverter
from django.utils.translation import gettext_lazy

from albums.urls import game_album_urls
from albums.views import ReportView
from core.play.views import routes
from towers.packs import views
from towers.packs.game import PACK_TOWERS
from towers.packs.importing import PackImportView
from towers.packs.listing import PackListView
from towers.packs.models import ID_PATTERN, Pack


class PackIdConverter(StringConverter):
    """Matches a pack's id alone, so that the longer name of one of its towers goes to the game's routes."""

    regex = ID_PATTERN


register_converter(PackIdConverter, "pack_id")

pack_patterns = [
    path("packs", PackListView.as_view(), name="index"),
    path("packs/import", PackImportView.as_view(), name="import"),
    path("pack/<pack_id:id>", views.detail, name="detail"),
    path("pack/<pack_id:id>.toml", views.export, name="export"),
    path("pack/<pack_id:id>/preview.png", views.preview, name="preview"),
    path(
        "pack/<pack_id:id>/report",
        ReportView.as_view(
            subjects=Pack.objects.visible(),
            back=gettext_lazy("Back to the pack"),
            gone=gettext_lazy("That pack is gone already."),
        ),
        name="report",
    ),
    path("pack/<pack_id:id>/copy", views.copy, name="copy"),
    path("pack/<pack_id:id>/edit", views.ChangePackView.as_view(), name="edit"),
    path("pack/<pack_id:id>/offer", views.offer, name="offer"),
    path("pack/<pack_id:id>/delete", views.delete, name="delete"),
    path("pack/<pack_id:id>/add", views.AddTowerView.as_view(), name="add_tower"),
    path("pack/<pack_id:id>/towers/<int:number>", views.ChangeTowerView.as_view(), name="change_tower"),
    path("pack/<pack_id:id>/towers/<int:number>/move", views.move_tower, name="move_tower"),
    path("pack/<pack_id:id>/towers/<int:number>/remove", views.remove_tower, name="remove_tower"),
]
urlpatterns = [
    path("", include((pack_patterns, "packs"))),
    path("pack/", include(([*routes(PACK_TOWERS), game_album_urls(PACK_TOWERS)], "pack_towers"))),
]
