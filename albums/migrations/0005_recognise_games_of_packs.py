"""A kept game names its tower in its first comment, and counts the tower's windows in each snapshot's description."""

import re
from datetime import datetime
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

NAME = re.compile(r"^# The start of (.+)$", re.MULTILINE)
WINDOWS = re.compile(r"^snapshot \d+ of (\d{1,2}) windows lit$", re.MULTILINE)


def count_windows(plan: str) -> int:
    if flip := re.match(r"(\d+)x(\d+):", plan):
        return int(flip[1]) * int(flip[2])
    return sum(len(row) - row.count("#") for row in plan.splitlines() if ":" not in row)


def key(name: str, plan: str) -> tuple[str, int]:
    return " ".join(name.split()), count_windows(plan)


def recognise_games(apps: Apps, schema_editor: object) -> None:
    albums = apps.get_model("albums", "SavedAlbum").objects
    games: dict[tuple[str, int], list[tuple[str, datetime]]] = {}
    for id, made, text in albums.filter(text__contains="# The start of ").values_list("id", "made", "text").iterator():
        if (name := NAME.search(text)) and (windows := WINDOWS.search(text)):
            games.setdefault((name[1], int(windows[1])), []).append((id, made))

    for name, plan in apps.get_model("towers", "CampaignTower").objects.values_list("name", "plan").iterator():
        games.pop(key(name, plan), None)
    namesakes: dict[tuple[str, int], list[Any]] = {}
    for tower in apps.get_model("packs", "PackTower").objects.select_related("pack").order_by("pack__made").iterator():
        if key(tower.name, tower.plan) in games:
            namesakes.setdefault(key(tower.name, tower.plan), []).append(tower)

    for game, towers in namesakes.items():
        for id, made in games[game]:
            possible = [tower for tower in towers if tower.pack.made <= made]
            # Towers with the same plan are copies of the first. A name that nobody chose shows nothing.
            if len({tower.plan for tower in possible}) == 1 and not re.fullmatch(r"Tower \d+", game[0]):
                albums.filter(pk=id).update(puzzle=f"/pack/{possible[0].id}")
            # The album's own pack may be long gone, so a curator decides.
            hidden = next((tower.pack for tower in possible if tower.pack.hidden), None)
            if hidden and albums.filter(pk=id, hidden=False).exists():
                reason = f"It seems to be a game of the pack “{hidden.title}”, which a curator has hidden."
                apps.get_model("albums", "Report").objects.create(album_id=id, reason=reason)


class Migration(migrations.Migration):
    dependencies = [
        ("albums", "0004_puzzle_of_a_game"),
        ("packs", "0001_initial"),
        ("towers", "0001_initial"),
    ]

    operations = [migrations.RunPython(recognise_games, migrations.RunPython.noop)]
