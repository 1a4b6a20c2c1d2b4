"""Writing what a player did to their result: help, a restart, and a finish, which is offered again if that fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.core.signing import BadSignature, Signer
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.accounts.models import Player
from core.accounts.visitor import SiteRequest, stamp_guest_cookie
from core.clock import DAY, from_microseconds, microseconds
from core.guards.exceptions import OUTAGE_ERRORS, RefusedError, report_outage
from core.guards.models import RateLimit
from core.guards.origin import client_network, is_click, is_prefetch
from core.models import delete_rows
from core.play.models import CAMPAIGN, Finish, Result
from core.play.puzzle_request import PuzzleRequest
from core.play.run import MAX_BEST, Run
from core.play.stars import judge_finish, next_star_advice
from core.signals import finish_saved, players_changed, result_saved

NEW_RESULTS = RateLimit(
    "new-results",
    gettext_lazy("There have been too many new results from your network this hour."),
    "NEW_RESULTS_PER_HOUR",
)


@contextmanager
def editing_result(asked: PuzzleRequest) -> Iterator[tuple[Player, Result]]:
    """The player's result, saved on the way out. Only making a new one is limited."""
    game, deal = asked.game, asked.deal
    with transaction.atomic():
        player = asked.visitor.lock()
        result = game.result(deal, player.id)
        if result is None:
            NEW_RESULTS.consume(client_network(asked.request))
            result = game.results(player=player, puzzle=deal.name, series=deal.series)
        game.before_saving(deal, player, result)
        result.touched = player.seen = timezone.now()
        yield player, result
        result.save()
        player.save(update_fields=["seen"])
        result_saved.send(Result, player=player, day=result.touched.date())


def record_help(asked: PuzzleRequest, run: Run) -> Result:
    with editing_result(asked) as (_player, result):
        # Never before the run began, even if the machine that began it has a fast clock.
        result.add_hint_times([max(microseconds(), run.began)])
        result.helped = True
        if not result.stars:
            result.hints += 1
        if not asked.deal.puzzle.is_won(run.position):
            result.open_hints += 1
    return result


def record_restart(asked: PuzzleRequest) -> None:
    result = asked.game.result(asked.deal, asked.visitor.player_id)
    if result and (result.open_hints or (result.hints and not result.stars)):
        results = asked.game.results.objects.filter(pk=result.pk)
        results.update(open_hints=0)
        results.filter(stars=0).update(hints=0)


def finish_run(asked: PuzzleRequest, run: Run) -> tuple[Run, dict[str, Any]]:
    """Records a winning move, if the guards allow. Returns the updated run, and context for the page's ending."""
    request, game, deal, visitor = asked.request, asked.game, asked.deal, asked.visitor
    if is_prefetch(request):
        # Were this page kept and shown on the click, the finish would never be written.
        raise RefusedError(409, _("Not yet"), _("A finishing move cannot be fetched ahead of time. Follow the link."))
    # A reload may not say where it came from. Showing a stored finish again writes nothing.
    if not is_click(request) and not _stored_finish(asked, run):
        return asked.with_stored_result(run), {}
    made = _time_of_first_try(request)
    finish = judge_finish(run, deal.puzzle.par, run.hints, run.helped, made or microseconds())
    if not deal.recorded:
        return run, {"finish": finish}
    try:
        visitor.check_has_cookie()
        finish, result = _stored_finish(asked, run) or record_finish(asked, run, made)
    except RefusedError as refusal:
        return run, _unsaved(request, finish, refusal)
    except OUTAGE_ERRORS as error:
        return run, _unsaved(request, finish, report_outage(error)) | {"maybe_saved": True}
    stamp_guest_cookie(request)
    best = min(game.best(deal, visitor.player_id, result), MAX_BEST)
    ending = {
        "finish": finish,
        "is_best": finish.presses == best,
        "saved": True,
        "advice": next_star_advice(finish, deal.puzzle.par),
    }
    return run._replace(stars=result.stars, hints=finish.hints, best=best), ending


def _stored_finish(asked: PuzzleRequest, run: Run) -> tuple[Finish, Result] | None:
    result = asked.game.result(asked.deal, asked.visitor.player_id)
    return (finish, result) if result and (finish := result.finish_of(run)) else None


@transaction.atomic
def record_finish(asked: PuzzleRequest, run: Run, made: int | None) -> tuple[Finish, Result]:
    """`made` is when the move was made, in microseconds, if it could not be saved then."""
    with editing_result(asked) as (player, result):
        if repeat := result.finish_of(run):  # a second tap got the lock first
            return repeat, result
        # Never before any help, even if the machine that gave it has a fast clock.
        ended = made or max([microseconds(), *result.hint_times])
        hints = result.hints_in(run, until=ended)
        finish = judge_finish(run, asked.deal.puzzle.par, hints, result.helped_before(ended), ended)
        if asked.race and asked.race.counts(player.id, run, finish):
            finish = replace(finish, raced=True)
        result.add_finish(finish)
    finish_saved.send(Result, day=result.touched.date())
    if asked.deal.series == CAMPAIGN:
        players_changed.send(Result, players=[player])
    if asked.race and finish.raced:
        asked.race.update_entry(player, result)
    return finish, result


def _unsaved(request: SiteRequest, finish: Finish, refusal: RefusedError) -> dict[str, Any]:
    """If a later try may work, "Save it" and the page's address repeat the move."""
    ending = {"finish": finish, "unsaved": refusal.reason}
    if not refusal.retry_after:
        return ending
    fields = retry_fields(request, finish.ended)
    save = {"url": request.path, "fields": fields, "wait": refusal.retry_after}
    return ending | {"save": save, "address": f"{request.path}?{urlencode(fields)}"}


def retry_fields(request: SiteRequest, made: int) -> dict[str, str]:
    """Returns the query that repeats this move, with the signed time of its first try."""
    signed = _signer(request).sign(str(_time_of_first_try(request) or made))
    return {"r": request.GET["r"], "m": request.GET.get("m", ""), "made": signed}


def _time_of_first_try(request: SiteRequest) -> int | None:
    """Returns when a finish that is saved late was made, so that an outage does not add to a daily's time."""
    try:
        made = int(_signer(request).unsign(request.GET.get("made", "")))
    except BadSignature:
        return None
    return made if timezone.now() - from_microseconds(made) < DAY else None


def _signer(request: SiteRequest) -> Signer:
    return Signer(salt=f"finish {request.path} {request.GET['r']}{request.GET.get('m', '')}")


def delete_scored_rows(rows: QuerySet[Any]) -> int:
    """Deletes rows that standings are built from, under their owners' locks."""
    owners = Player.lock_existing(pk__in=rows.values("player"))
    removed = delete_rows(rows)
    players_changed.send(rows.model, players=owners)
    return removed
