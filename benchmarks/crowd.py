"""Fills an empty site with made-up players: `python -m benchmarks.crowd RESULTS`.

Each has ten results: today's tower, four earlier dailies and five campaign towers. The first one, Regular, has
played every day for 300 days. Rows go in by plain SQL, as the ORM would take many minutes over three million.
"""

import random
import sys
from collections import Counter, defaultdict
from datetime import date
from typing import Any
from uuid import UUID

import django
from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from django.utils import timezone

from core import clock
from core.daily.scoring import score_entries
from core.leaderboards import keys, scores
from harness.players import PASSWORD

CAMPAIGN = ("first-light", "corner-shop", "walk-up", "grand", "five-by-five")
Tables = dict[str, list[dict[str, Any]]]


def fill(results: int) -> None:
    rng, password = random.Random(1), make_password(PASSWORD)
    tallies: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    for first in range(0, results // 10, 5000):
        tables: Tables = defaultdict(list)
        for number in range(first, min(first + 5000, results // 10)):
            _add_player(tables, number, password, rng)
        for row in tables["daily.Standing"]:
            tallies[row["board"], scores.band_floor(row["score"])].update(total=1, listed=int(row["listed"]))
        _insert(tables)
    _insert({"daily.Tally": [{"board": key, "floor": floor, **counts} for (key, floor), counts in tallies.items()]})
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint(TRUNCATE)")


def _add_player(tables: Tables, number: int, password: str, rng: random.Random) -> None:
    player, today, listed = UUID(int=rng.getrandbits(128)).hex, clock.today(), number % 5 != 4
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    earlier = connection.ops.adapt_datetimefield_value(timezone.now() - 12 * clock.DAY)
    if listed:
        name = f"player{number}" if number else "Regular"
        user = {"id": 10**6 + number, "username": name, "password": password, "email": "", "recovery": ""}
        tables["accounts.User"].append(
            user | {"is_staff": False, "is_superuser": False, "is_active": True, "date_joined": earlier}
        )
    owner = {"id": player, "user_id": 10**6 + number if listed else None}
    tables["accounts.Player"].append(owner | {"seen": now, "private": False, "hidden": False})
    played = [today - back * clock.DAY for back in ([0, *rng.sample(range(1, 12), 4)] if number else range(300))]
    entries: list[tuple[str, date, bool, int, int, int]] = [
        (
            "towers",
            day,
            rng.random() < 0.15,
            4 + 2 * int(rng.expovariate(0.7)),
            int(rng.lognormvariate(4, 0.8)),
            rng.randint(1, 3),
        )
        for day in played
    ]
    campaign = {name: rng.randint(1, 3) for name in CAMPAIGN}
    for entry in entries:
        fields = dict(zip(("game", "day", "helped", "presses", "seconds", "stars"), entry, strict=True))
        tables["daily.Entry"].append(fields | {"player_id": player, "started": now, "finished": now, "voided": False})
    for puzzle, stars in (campaign | {f"daily-{entry[1]}": entry[5] for entry in entries}).items():
        tables["towers.TowerResult"].append(
            {
                "player_id": player,
                "puzzle": puzzle,
                "series": "campaign" if puzzle in campaign else "daily",
                "stars": stars,
            }
            | {"presses": 21 - 2 * stars, "hints": 0, "helped": stars == 1, "helps": "[]", "finishes": "[]"}
            | dict.fromkeys(("finished", "touched"), now if puzzle == f"daily-{today}" else earlier)
        )
    earned = score_entries(entries) | {keys.CAMPAIGN_STARS: scores.count_score(sum(campaign.values()))}
    for leaderboard, score in earned.items():
        tables["daily.Standing"].append({"player_id": player, "board": leaderboard, "score": score, "listed": listed})


def _insert(tables: Tables) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        for model, rows in tables.items():
            columns = list(rows[0])
            into = f"{apps.get_model(model)._meta.db_table} ({', '.join(columns)})"
            values = [[row[column] for column in columns] for row in rows]
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                    for row in values:
                        copy.write_row(row)
            else:
                cursor.executemany(f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(columns))})", values)


if __name__ == "__main__":
    django.setup()
    fill(int(sys.argv[1]))
