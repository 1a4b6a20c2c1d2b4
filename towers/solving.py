"""Solving boards that strangers bring: free while it is cheap, rationed when it is not, and never today's daily."""

from functools import lru_cache
from threading import Lock

from django.http import HttpRequest

from core import gf2
from core.guards.ratelimits import RateLimit, client_network
from towers.puzzle.likeness import views
from towers.puzzle.plan import Plan
from towers.puzzle.tower import Tower, solve

COSTLY_SOLVES = RateLimit("costly-solves", "hard boards from your network", 60)
_REMEMBERED = 128
_costly: dict[Plan, gf2.Shortest | str | None] = {}
_lock = Lock()


def solve_for(request: HttpRequest, plan: Plan) -> gf2.Shortest | None:
    """Raises TooCostlyError for a board past the solver's bound, and RateLimitError."""
    try:
        answer = _costly[plan]
    except KeyError:
        try:
            return _cheap(plan)
        except gf2.TooCostlyError:
            COSTLY_SOLVES.consume(client_network(request))
            answer = _remember(plan)
    if isinstance(answer, str):
        raise gf2.TooCostlyError(answer)
    return answer


def gives_away(plan: Plan, secret: Tower) -> bool:
    """Whether the plan is that tower, however turned, at its start or up to two presses into it.

    Further in, it would be declining the boards of everybody else who happens to bring that shape.
    """
    if plan.windows != secret.plan.windows or not plan.wrong:
        return False
    wiring, openings = _openings(secret.plan)
    return any(each == wiring and wrong in openings for each, wrong in _views(plan))


@lru_cache(maxsize=256)
def _cheap(plan: Plan) -> gf2.Shortest | None:
    return solve(plan, gf2.FREE_STEPS)


def _remember(plan: Plan) -> gf2.Shortest | str | None:
    # One at a time, which bounds the memory that a worker's threads can take between them.
    with _lock:
        answer: gf2.Shortest | str | None
        try:
            answer = solve(plan)
        except gf2.TooCostlyError as error:
            answer = str(error)
        if len(_costly) >= _REMEMBERED:
            del _costly[next(iter(_costly))]
        _costly[plan] = answer
        return answer


@lru_cache(maxsize=32)
def _views(plan: Plan) -> list[tuple[object, int]]:
    return [
        (
            [(row, column, reach) for row, column, _, reach in view],
            gf2.mask(n for n, each in enumerate(view) if each[2]),
        )
        for view in views(plan)
    ]


@lru_cache(maxsize=2)
def _openings(plan: Plan) -> tuple[object, frozenset[int]]:
    reaches = [0, *(plan.reach[switch] for switch in gf2.bits(plan.pressable))]
    return _views(plan)[0][0], frozenset(plan.wrong ^ first ^ second for first in reaches for second in reaches)
