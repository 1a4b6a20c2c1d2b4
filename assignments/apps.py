from django.apps import AppConfig
from django.db.models.signals import post_delete


class AssignmentsConfig(AppConfig):
    name = "assignments"

    def ready(self) -> None:
        from assignments.live import record_start
        from assignments.sources import delete_assignments, release_towers
        from core.signals import set_puzzle_played
        from leagues.membership import league_inherited

        post_delete.connect(release_towers, "assignments.Assignment")
        league_inherited.connect(delete_assignments)
        set_puzzle_played.connect(record_start)
