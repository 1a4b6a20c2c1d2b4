from django.urls import include, path, register_converter

from albums.urls import game_album_urls
from albums.views import ReportView
from core.play.urls import routes
from towers.packs.converters import PackIdConverter
from towers.packs.game import PACK_TOWERS
from towers.packs.models import Pack
from towers.packs.views import browsing, packs, towers

register_converter(PackIdConverter, "pack_id")

pack_patterns = [
    path("packs", packs.IndexView.as_view(), name="index"),
    path("packs/import", packs.ImportView.as_view(), name="import"),
    path("pack/<pack_id:id>", browsing.detail, name="detail"),
    path("pack/<pack_id:id>.toml", browsing.export, name="export"),
    path("pack/<pack_id:id>/preview.png", browsing.preview, name="preview"),
    path("pack/<pack_id:id>/report", ReportView.as_view(subjects=Pack.objects.visible()), name="report"),
    path("pack/<pack_id:id>/copy", packs.copy, name="copy"),
    path("pack/<pack_id:id>/edit", packs.EditView.as_view(), name="edit"),
    path("pack/<pack_id:id>/offer", packs.offer, name="offer"),
    path("pack/<pack_id:id>/delete", packs.delete, name="delete"),
    path("pack/<pack_id:id>/add", towers.AddTowerView.as_view(), name="add_tower"),
    path("pack/<pack_id:id>/towers/<int:number>", towers.ChangeTowerView.as_view(), name="change_tower"),
    path("pack/<pack_id:id>/towers/<int:number>/move", towers.move, name="move_tower"),
    path("pack/<pack_id:id>/towers/<int:number>/remove", towers.remove, name="remove_tower"),
]
urlpatterns = [
    path("", include((pack_patterns, "packs"))),
    path("pack/", include(([*routes(PACK_TOWERS), game_album_urls(PACK_TOWERS)], "pack_towers"))),
]
