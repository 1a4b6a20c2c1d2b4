"""Fills an empty site with made-up players: `python -m benchmarks.crowd RESULTS`.

Each has ten results: today's tower, four earlier dailies and five campaign towers. The first 200 accounts
are a league that is 300 days old, and have raced all three dailies for a fortnight. The first of them, Regular, has
played every day. Rows go in by plain SQL, as the ORM would take many minutes over three million.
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
from core.accounts.names import fold_name, skeleton
from core.daily import scores
from core.daily.scores import ScoredEntry, score_player
from harness.players import PASSWORD

CAMPAIGN = ("first-light", "corner-shop", "walk-up", "grand", "five-by-five")
LEAGUE = "everybody"
LEAGUE_PLAYERS = 250  # one in five is a guest
Tables = dict[str, list[dict[str, Any]]]


def fill(results: int) -> None:
    rng, password = random.Random(1), make_password(PASSWORD)
    tallies: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    players: Counter[date] = Counter()
    for first in range(0, results // 10, 5000):
        tables: Tables = defaultdict(list)
        for number in range(first, min(first + 5000, results // 10)):
            _add_player(tables, number, password, rng)
        for row in tables["daily.Standing"]:
            tallies[row["board"], scores.band_floor(row["score"])].update(total=1, listed=int(row["listed"]))
        players.update(row["day"] for row in tables["figures.PlayDay"])
        _insert(tables)
    _insert({"daily.Tally": [{"board": key, "floor": floor, **counts} for (key, floor), counts in tallies.items()]})
    _make_league()
    totals = apps.get_model("figures.DayTotal").objects
    for day, count in players.items():
        totals.update_or_create(day=day, defaults={"players": count, "finishes": 2 * count, "returns": count // 3})
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint(TRUNCATE)")


def _add_player(tables: Tables, number: int, password: str, rng: random.Random) -> None:
    player, today, listed = UUID(int=rng.getrandbits(128)).hex, clock.today(), number % 5 != 4
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    earlier = connection.ops.adapt_datetimefield_value(timezone.now() - 12 * clock.DAY)
    if listed:
        name = f"player{number}" if number else "Regular"
        user = {"id": 10**6 + number, "username": name, "password": password, "email": "", "recovery": ""}
        user |= {"folded_name": fold_name(name), "skeleton": skeleton(name)}
        tables["accounts.User"].append(
            user | {"is_staff": False, "is_superuser": False, "is_active": True, "date_joined": earlier}
        )
    owner = {"id": player, "user_id": 10**6 + number if listed else None}
    tables["accounts.Player"].append(owner | {"seen": now, "private": False, "hidden": False})
    entries = [_entry(game, today - back * clock.DAY, rng) for game, back in _races(number, rng)]
    campaign = {name: rng.randint(1, 3) for name in CAMPAIGN}
    for entry in entries:
        rest = {"player_id": player, "started": now, "finished": now, "voided": False}
        tables["daily.Entry"].append(entry._asdict() | rest)
    dailies = {f"daily-{entry.day}": entry.stars for entry in entries if entry.game == "towers"}
    for puzzle, stars in (campaign | dailies).items():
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
    for day in {entry.day for entry in entries}:
        tables["figures.PlayDay"].append({"player_id": player, "day": day})
    for leaderboard, (score, helped) in score_player(entries, sum(campaign.values())).items():
        standing = {"player_id": player, "board": leaderboard, "score": score, "helped": helped, "listed": listed}
        tables["daily.Standing"].append(standing)


def _races(number: int, rng: random.Random) -> list[tuple[str, int]]:
    """Each is a game, and how many days ago."""
    if number >= LEAGUE_PLAYERS:
        return [("towers", back) for back in (0, *rng.sample(range(1, 12), 4))]
    lately = [(game, back) for game in ("towers", "logic", "lanterns") for back in range(14)]
    return lately + [("towers", back) for back in range(14, 300) if number == 0 or back % 7 == 0]


def _entry(game: str, day: date, rng: random.Random) -> ScoredEntry:
    helped, extra = rng.random() < 0.15, 2 * int(rng.expovariate(0.7))
    stars = 1 if helped else 2 if extra else 3
    return ScoredEntry(game, day, helped, 20 + extra, int(rng.lognormvariate(4, 0.8)), stars)


def _make_league() -> None:
    made = timezone.now() - 300 * clock.DAY
    members = apps.get_model("accounts.User").objects.order_by("pk")[:200]
    league = apps.get_model("leagues.League").objects.create(
        slug=LEAGUE, name="Everybody", owner=members[0], made=made, next_week_to_judge=clock.monday(made.date())
    )
    league.members.add(*members, through_defaults={"joined": made})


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
