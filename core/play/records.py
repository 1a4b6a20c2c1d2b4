"""Writing what a player did to their result: a finish, help, a restart."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.accounts.models import Player
from core.accounts.visitor import Visitor
from core.batches import delete_rows
from core.clock import microseconds
from core.guards.ratelimits import RateLimit
from core.play.game import Deal, Game
from core.play.models import CAMPAIGN, MAX_HINT_TIMES, Finish, Result
from core.play.run import Run
from core.play.stars import judge_finish
from core.play.tokens import MAX_BEST
from core.signals import finish_saved, players_changed, result_saved

NEW_RESULTS = RateLimit("new-results", "new results from your network this hour", "NEW_RESULTS_PER_HOUR")


def get_result(game: Game[Any], deal: Deal[Any], player: UUID) -> Result | None:
    return game.results.objects.filter(player=player, puzzle=deal.name).first()


def with_stored_result(game: Game[Any], deal: Deal[Any], run: Run, player: UUID, opening: bool = False) -> Run:
    """The run, showing the hints that its finish would be judged by, and the stars and best so far.

    Back to a puzzle's first page looks just like `opening` it, so opening it leaves its hints counted.
    """
    result = get_result(game, deal, player)
    run = run._replace(best=min(game.best(deal, player, result), MAX_BEST))
    if result is None:
        return run
    if opening:
        run = run._replace(earlier_hints=min(result.open_hints, MAX_HINT_TIMES))
    run = run._replace(stars=result.stars, helped=result.helped, hints=hints_since(result, run))
    race = game.race(deal)
    return race.refreshed(player, run) if race else run


@contextmanager
def editing_result(game: Game[Any], deal: Deal[Any], visitor: Visitor, network: str) -> Iterator[tuple[Player, Result]]:
    """The player's result, saved on the way out. Only making a new one is limited."""
    with transaction.atomic():
        player = visitor.lock()
        result = get_result(game, deal, player.id)
        if result is None:
            NEW_RESULTS.consume(network)
            result = game.results(player=player, puzzle=deal.name, series=deal.series)
        game.before_saving(deal, player, result)
        result.touched = player.seen = timezone.now()
        yield player, result
        result.save()
        player.save(update_fields=["seen"])
        result_saved.send(Result, player=player, day=result.touched.date())


def record_finish(
    game: Game[Any], deal: Deal[Any], run: Run, visitor: Visitor, network: str, made: int | None
) -> tuple[Finish, Result]:
    """`made` is when the move was made, in microseconds, if it could not be saved then."""
    known = get_result(game, deal, visitor.player_id)
    if known and (repeat := known.finish_of(run.began, run.presses)):
        return repeat, known
    race = game.race(deal)
    with transaction.atomic():
        with editing_result(game, deal, visitor, network) as (player, result):
            if repeat := result.finish_of(run.began, run.presses):  # a second tap got the lock first
                return repeat, result
            # Never before any help, even if the machine that gave it has a fast clock.
            ended = made or max([microseconds(), *result.hint_times])
            hints = run.earlier_hints + sum(run.began <= when <= ended for when in result.hint_times)
            finish = judge_finish(run, deal.puzzle.par, hints, result.helped_before(ended), ended)
            if race and race.counts(player.id, run, finish):
                finish = replace(finish, raced=True)
            result.add_finish(finish)
            result.open_hints = sum(when > ended for when in result.hint_times)
        finish_saved.send(Result, day=result.touched.date())
        if deal.series == CAMPAIGN:
            players_changed.send(Result, players=[player])
        if race and finish.raced:
            race.update_entry(player, result)
    return finish, result


def record_help(game: Game[Any], deal: Deal[Any], run: Run, visitor: Visitor, network: str) -> Result:
    with editing_result(game, deal, visitor, network) as (_, result):
        # Never before the run began, even if the machine that began it has a fast clock.
        result.add_hint_times([max(microseconds(), run.began)])
        result.helped = True
        if not result.stars:
            result.hints += 1
        if not deal.puzzle.is_won(run.position):
            result.open_hints += 1
    return result


def record_restart(game: Game[Any], deal: Deal[Any], player_id: UUID) -> None:
    if (result := get_result(game, deal, player_id)) and (result.open_hints or (result.hints and not result.stars)):
        results = game.results.objects.filter(pk=result.pk)
        results.update(open_hints=0)
        results.filter(stars=0).update(hints=0)


def hints_since(result: Result, run: Run) -> int:
    """Returns how many hints this run has had."""
    return run.earlier_hints + sum(when >= run.began for when in result.hint_times)


def delete_scored_rows(rows: QuerySet[Any]) -> int:
    """Delete rows that standings are built from, under their owners' locks."""
    owners = Player.lock_existing(pk__in=rows.values("player"))
    removed = delete_rows(rows)
    players_changed.send(rows.model, players=owners)
    return removed
