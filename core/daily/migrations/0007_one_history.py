"""An entry's contenders join its result's finishes, and every finish gets the keys that earlier releases left out."""

from datetime import UTC, date, datetime, timedelta
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

RESULTS = {
    "towers": "towers.TowerResult",
    "grid": "towers.GridResult",
    "lanterns": "lanterns.LanternResult",
    "logic": "logic.LogicResult",
    "packs": "packs.PackResult",
}
BATCH_SIZE = 500
SECOND = 1_000_000


def complete_histories(apps: Apps, schema_editor: object) -> None:
    entries = apps.get_model("daily", "Entry").objects.filter(finished__isnull=False)
    for game, model in RESULTS.items():
        results = apps.get_model(model).objects
        last = 0
        while batch := list(results.filter(pk__gt=last).order_by("pk")[:BATCH_SIZE]):
            last = batch[-1].pk
            days = {each.pk: date.fromisoformat(each.puzzle[-10:]) for each in batch if each.series == "daily"}
            found = entries.filter(game=game, player__in={each.player_id for each in batch}, day__in=set(days.values()))
            by_race = {(entry.player_id, entry.day): entry for entry in found}
            for result in batch:
                for stored in result.finishes:
                    complete(stored, result.helps)
                if entry := by_race.get((result.player_id, days.get(result.pk))):
                    for contender in entry.contenders or [only_finish(entry)]:
                        enter(contender, result.finishes, microseconds(entry.started))
                result.finishes.sort(key=lambda stored: stored["ended"])
            results.bulk_create(batch, update_conflicts=True, unique_fields=["id"], update_fields=["finishes"])


def complete(stored: dict[str, Any], helps: list[int]) -> None:
    verdict = stored["finish"]
    stored.setdefault("ended", stored["began"] + verdict["seconds"] * SECOND)
    stored.setdefault("par", verdict["presses"] if verdict["stars"] == 3 else None)
    stored["raced"] = False
    # The verdict shows whether the run was from the start, unless the run itself had a hint. Then it stands.
    if any(when <= stored["ended"] for when in helps):
        stored.setdefault("whole", verdict["stars"] > 1 or verdict["hints"] > 0)
    else:
        stored.setdefault("whole", verdict["clean"])


def only_finish(entry: Any) -> dict[str, Any]:
    """The first release kept no contenders."""
    made = microseconds(entry.finished)
    return {"helped": entry.helped, "presses": entry.presses, "made": made, "stars": entry.stars}


def enter(contender: dict[str, Any], finishes: list[dict[str, Any]], started: int) -> None:
    """Marks the contender among the result's finishes, or adds it if later ones have pushed it out."""
    began, made, presses = contender.get("began"), contender["made"], contender["presses"]
    for stored in finishes:
        is_same_run = stored["began"] == began if began else abs(stored["ended"] - made) < 2 * SECOND
        if is_same_run and stored["finish"]["presses"] == presses:
            break
    else:
        began = began or started
        verdict = {"stars": contender["stars"], "presses": presses, "hints": 0, "seconds": (made - began) // SECOND}
        stored = {"began": began, "par": finishes[-1]["par"] if finishes else None, "finish": verdict}
        finishes.append(stored)
    stored.update(ended=made, whole=True, raced=True)
    stored["finish"]["clean"] = not contender["helped"]


def microseconds(moment: datetime) -> int:
    return (moment - datetime(1970, 1, 1, tzinfo=UTC)) // timedelta(microseconds=1)


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0006_race_times"),
        ("lanterns", "0002_open_hints"),
        ("logic", "0002_open_hints"),
        ("packs", "0004_recognise_copies"),
        ("towers", "0006_open_hints"),
    ]

    operations = [migrations.RunPython(complete_histories), migrations.RemoveField("entry", "contenders")]
