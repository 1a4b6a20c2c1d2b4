"""A player's entry in a day's race: Start begins its clock, and their best whole finish fills it in."""

from datetime import date
from typing import Any
from uuid import UUID

from django.utils import timezone

from core import clock
from core.accounts.models import Player
from core.accounts.visitor import Visitor
from core.daily.days import race_is_open
from core.daily.finishes import RaceFinish
from core.daily.models import Entry
from core.play.game import Deal, Finish, Game
from core.play.records import editing_result
from core.play.run import Run
from core.signals import entries_revised, players_changed, races_changed


def get_entry(game: Game[Any], day: date, player: UUID) -> Entry | None:
    return Entry.objects.filter(player=player, day=day, game=game.slug).first()


def race_state(entry: Entry | None) -> tuple[int, bool]:
    """For a run's `clock` and `entered`."""
    return (int(entry.started.timestamp()), entry.finished is not None) if entry else (0, False)


def start_race(game: Game[Any], deal: Deal[Any], visitor: Visitor, network: str) -> None:
    today = clock.today()
    if deal.day != today or get_entry(game, today, visitor.player):
        return
    with editing_result(game, deal, visitor, network) as (player, _):
        Entry.objects.get_or_create(player=player, day=today, game=game.slug, defaults={"started": timezone.now()})


def enter_race(game: Game[Any], day: date, player: Player, run: Run, finish: Finish) -> None:
    """In the transaction that records the finish."""
    made = finish.made or timezone.now()
    if not (run.whole and race_is_open(day, made)):
        return
    entry = get_entry(game, day, player.id)
    if entry is None or entry.voided:
        return
    # A run with a clock was let in after Start, even if two machines disagree about the time.
    if not run.clock and clock.from_microseconds(run.began) < entry.started:
        return
    offered = RaceFinish(False, run.presses, clock.to_microseconds(made), finish.stars, run.began)
    before = entry.finishes
    entry.choose_from([*before, offered if finish.clean else offered.with_help()])
    if entry.finishes == before:
        return
    entry.save()
    entries_revised.send(Entry, player=player, days=[day])  # one that is saved late may belong to a week that is over
    players_changed.send(Entry, players=[player])
    races_changed.send(Entry, days=[day])


def days_played(player: UUID) -> set[date]:
    return set(Entry.objects.filter(player=player).ranked().values_list("day", flat=True))
