from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from core.operations.startup import require_database


class Command(createsuperuser.Command):
    """Django's command, which here also sets up the database if `serve` has never run."""

    def execute(self, *args: Any, **options: Any) -> Any:
        require_database()
        return super().execute(*args, **options)
