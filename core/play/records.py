"""Writing what a player did to their result: a finish, help, a restart."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.accounts.models import Player
from core.accounts.visitor import Visitor
from core.batches import delete_rows
from core.clock import microseconds, to_microseconds
from core.guards.ratelimits import RateLimit
from core.play.game import Deal, Finish, Game
from core.play.models import CAMPAIGN, MAX_HELPS, Result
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
        run = run._replace(earlier_hints=min(result.open_hints, MAX_HELPS))
    run = run._replace(stars=result.stars, helped=result.helped, hints=_hints_since(result, run))
    return game.refreshed(deal, player, run)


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


def is_recorded(game: Game[Any], deal: Deal[Any], run: Run, player: UUID) -> bool:
    result = get_result(game, deal, player)
    return result is not None and _stored_finish(result, run) is not None


def record_finish(
    game: Game[Any], deal: Deal[Any], run: Run, visitor: Visitor, network: str, made: int | None = None
) -> tuple[Finish, Result]:
    """`made` is when the move was made, in microseconds, if it could not be saved then."""
    known = get_result(game, deal, visitor.player)
    if known and (repeat := _stored_finish(known, run)):
        return repeat, known
    with transaction.atomic():
        with editing_result(game, deal, visitor, network) as (player, result):
            repeat = _stored_finish(result, run)
            finish = repeat or _judge(result, run, deal.puzzle.par, made)
            result.offer(finish.stars, run.presses, finish.hints, run.presses if finish.clean else None, result.touched)
            result.add_finishes([_as_stored(run, finish, deal.puzzle.par)])
            result.open_hints = sum(when > made for when in result.helps) if made else 0
        if not repeat:
            finish_saved.send(Result, day=result.touched.date())
        if deal.series == CAMPAIGN:
            players_changed.send(Result, players=[player])
        game.finished(deal, player, run, finish, result)
    return finish, result


def record_help(game: Game[Any], deal: Deal[Any], run: Run, visitor: Visitor, network: str) -> int:
    """Returns how many hints this run has had."""
    with editing_result(game, deal, visitor, network) as (_, result):
        # Never before the run began, even if the machine that began it has a fast clock.
        result.add_helps([max(microseconds(), run.began)])
        result.helped = True
        if not result.stars:
            result.hints += 1
        if not deal.puzzle.is_won(run.at):
            result.open_hints += 1
    return _hints_since(result, run)


def record_restart(game: Game[Any], deal: Deal[Any], player_id: UUID) -> None:
    if (result := get_result(game, deal, player_id)) and (result.open_hints or (result.hints and not result.stars)):
        results = game.results.objects.filter(pk=result.pk)
        results.update(open_hints=0)
        results.filter(stars=0).update(hints=0)


def _judge(result: Result, run: Run, par: int, made: int | None) -> Finish:
    if made is None:
        return judge_finish(run, par, _hints_since(result, run), result.helped)
    # It is saved late, and help that was taken meanwhile came after it.
    hints = run.earlier_hints + sum(run.began <= when <= made for when in result.helps)
    return judge_finish(run, par, hints, result.helped_before(made), made)


def _hints_since(result: Result, run: Run) -> int:
    return run.earlier_hints + sum(when >= run.began for when in result.helps)


def _as_stored(run: Run, finish: Finish, par: int) -> dict[str, Any]:
    """These keys are in the database, whatever the fields of `Finish` are called."""
    return {
        "began": run.began,
        "ended": to_microseconds(finish.made) if finish.made else microseconds(),
        "par": par,
        "whole": run.whole,
        "finish": {
            "stars": finish.stars,
            "presses": finish.presses,
            "hints": finish.hints,
            "seconds": finish.seconds,
            "clean": finish.clean,
        },
    }


def _stored_finish(result: Result, run: Run) -> Finish | None:
    """What this run was told when it first finished, if this request repeats that."""
    for stored in result.finishes:
        finish = stored["finish"]
        if stored["began"] == run.began and finish["presses"] == run.presses:
            return Finish(
                stars=finish["stars"],
                presses=finish["presses"],
                hints=finish["hints"],
                seconds=finish["seconds"],
                clean=finish["clean"],
            )
    return None


def delete_scored_rows(rows: QuerySet[Any]) -> int:
    """Delete rows that standings are built from, under their owners' locks."""
    owners = Player.lock_existing(pk__in=rows.values("player"))
    removed = delete_rows(rows)
    players_changed.send(rows.model, players=owners)
    return removed
