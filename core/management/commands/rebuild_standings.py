from typing import Any

from django.core.management import BaseCommand

from core.daily.standings import rebuild_standings, rebuild_tallies
from core.operations.startup import require_database, require_site
from core.text import counted


class Command(BaseCommand):
    help = "Work out every leaderboard afresh from the results. Safe on a live site. Example: rebuild_standings"

    def handle(self, verbosity: int, **options: Any) -> None:
        require_site()
        require_database()
        players, tallies = rebuild_standings(), rebuild_tallies()
        if verbosity:
            self.stdout.write(
                f"Corrected the standings of {counted(players, 'player')}, and {counted(tallies, 'tally', 'tallies')}."
            )
