from django.apps import AppConfig
from django.db.models.signals import post_delete


class AssignmentsConfig(AppConfig):
    name = "assignments"

    def ready(self) -> None:
        from assignments.sources import delete_assignments, release_towers
        from leagues.membership import league_inherited

        post_delete.connect(release_towers, "assignments.Assignment")
        league_inherited.connect(delete_assignments)
