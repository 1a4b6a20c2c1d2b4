"""What a database holds before anybody has played."""

from django.db import transaction

from core.hooks import app_hooks
from core.models import SiteState


def load_initial_data() -> None:
    """Once each, so that a restart never overwrites a curator's edit or brings back what was deleted."""
    for hooks in app_hooks():
        for name, load in hooks.initial_data.items():
            with transaction.atomic():
                if SiteState.first_time(f"seeded {name}"):
                    load()
