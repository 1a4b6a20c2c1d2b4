"""The last 90 days' totals, for a site that was played on before it kept any.

Results remember only some of their finishes and hints, and deleted accounts nothing, so the true totals may be higher.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from uuid import UUID

from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone

DAY = timedelta(days=1)
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
PLAYERS_A_BATCH = 500
RESULTS = ("towers.TowerResult", "towers.GridResult", "lanterns.LanternResult", "logic.LogicResult", "packs.PackResult")


def rebuild_totals(apps: Apps, schema_editor: object) -> None:
    total, play_day = apps.get_model("figures.DayTotal"), apps.get_model("figures.PlayDay")
    if total.objects.exists():
        return
    today = timezone.now().date()
    since = datetime.combine(today - 90 * DAY, time(), UTC)
    counts: dict[date, Counter[str]] = defaultdict(Counter)
    players = remaining = apps.get_model("accounts.Player").objects.order_by("pk").values_list("pk", flat=True)
    while batch := list(remaining[:PLAYERS_A_BATCH]):
        played = set()
        for player, moment, is_finish in traces(apps, batch, since):
            if moment and moment >= since:
                played.add((player, moment.date()))
                counts[moment.date()]["finishes"] += is_finish
        for player, day in played:
            counts[day].update(players=1, returns=int((player, day - DAY) in played))
        play_day.objects.bulk_create(play_day(player_id=player, day=day) for player, day in sorted(played))
        remaining = players.filter(pk__gt=batch[-1])
    users = apps.get_model("accounts.User").objects.filter(date_joined__gte=since)
    for joined in users.values_list("date_joined", flat=True).iterator():
        counts[joined.date()]["signups"] += 1
    if counts:
        total.objects.bulk_create(total(day=day, rebuilt=True, **counts[day]) for day in {*counts, today})


def traces(apps: Apps, players: list[UUID], since: datetime) -> Iterator[tuple[UUID, datetime | None, bool]]:
    """Each stored moment at which one of them played: who, when, and whether it is a finish to count."""
    for player, seen in apps.get_model("accounts.Player").objects.filter(pk__in=players).values_list("pk", "seen"):
        yield player, seen, False
    entries = apps.get_model("daily.Entry").objects.filter(player__in=players, day__gte=since.date())
    for player, started in entries.values_list("player", "started"):
        yield player, started, False
    for model in RESULTS:
        results = apps.get_model(model).objects.filter(player__in=players, touched__gte=since)
        rows = results.values_list("player", "touched", "finished", "finishes", "helps")
        for player, touched, last_finished, finishes, helps in rows.iterator():
            yield player, touched, False
            for helped in helps:
                yield player, EPOCH + timedelta(microseconds=helped), False
            for finished in [time_of_finish(each) for each in finishes] or [last_finished]:
                yield player, finished, True


def time_of_finish(stored: dict[str, Any]) -> datetime:
    """The first release kept only how long the run took."""
    microseconds = stored.get("ended") or stored["began"] + stored["finish"]["seconds"] * 1_000_000
    return EPOCH + timedelta(microseconds=microseconds)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_last_guest"),
        ("daily", "0006_race_times"),
        ("figures", "0002_one_total_a_day"),
        ("lanterns", "0002_open_hints"),
        ("logic", "0002_open_hints"),
        ("packs", "0002_open_hints"),
        ("towers", "0006_open_hints"),
    ]
    run_before = [("daily", "0007_one_history")]  # which gives the stored finishes another shape

    operations = [migrations.RunPython(rebuild_totals, migrations.RunPython.noop)]
