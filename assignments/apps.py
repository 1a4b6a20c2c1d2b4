from django.apps import AppConfig
from django.db.models.signals import post_delete


class AssignmentsConfig(AppConfig):
    name = "assignments"

    def ready(self) -> None:
        from assignments.setting import release_towers

        post_delete.connect(release_towers, "assignments.Assignment")
