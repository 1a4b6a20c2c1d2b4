from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from core.operations.startup import require_database


class Command(createsuperuser.Command):
    """Django's own, made to work before the first `serve` too."""

    def execute(self, *args: Any, **options: Any) -> Any:
        require_database()
        return super().execute(*args, **options)
