"""What a database holds before anybody has played."""

from django.db import transaction

from core.hooks import app_hooks
from core.models import SiteState


def load_initial_data() -> None:
    """Loads each item only once, so that a restart never overwrites a curator's edit or undoes a deletion."""
    for hooks in app_hooks():
        for name, load in hooks.initial_data.items():
            with transaction.atomic():
                if SiteState.first_time(f"seeded {name}"):
                    load()
