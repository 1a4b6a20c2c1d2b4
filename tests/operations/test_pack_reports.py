"""The upgrade that gives reports of packs a table of their own."""

import pytest

pytestmark = pytest.mark.operations
UPGRADE = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

def models_after(*migrations):
    return MigrationExecutor(connection).migrate(migrations).apps.get_model

model = models_after(("albums", "0005_recognise_games_of_packs"), ("packs", "0004_recognise_copies"))
album = model("albums.SavedAlbum").objects.create(width=100, height=100, snapshots=1)
pack = model("packs.Pack").objects.create(title="Docks")
model("albums.Report").objects.create(album=album, reason="Pale")
model("albums.Report").objects.create(pack=pack, reason="Rude", made="2026-06-01T12:00Z")
kind = model("contenttypes.ContentType").objects.create(app_label="albums", model="report")
right = model("auth.Permission").objects.create(content_type=kind, codename="view_report")
model("auth.Group").objects.create(name="Readers").permissions.add(right)

model = models_after(("albums", "0006_reports_of_albums_only"))
print(*model("albums.Report").objects.values_list("reason", flat=True))
print(*model("packs.PackReport").objects.values_list("pack__title", "reason", "made__date").get())
print(*model("auth.Group").objects.get().permissions.values_list("codename", flat=True))
"""


def test_reports_of_packs_and_the_right_to_see_them_survive(new_site, new_database):
    answer = new_site(DATABASE_URL=new_database()).ask(UPGRADE)
    assert answer.splitlines() == ["Pale", "Docks Rude 2026-06-01", "view_report view_packreport"]
