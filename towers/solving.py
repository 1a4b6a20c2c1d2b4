"""Solving plans that strangers bring: free while it is cheap, and rate-limited when it is not."""

from functools import lru_cache
from threading import Lock

from django.http import HttpRequest

from core import gf2
from core.guards.networks import client_network
from core.guards.ratelimits import RateLimit
from towers.puzzle.plan import Plan
from towers.puzzle.tower import solve

COSTLY_SOLVES = RateLimit("costly-solves", "hard boards from your network", 60)
_REMEMBERED = 128
_costly: dict[Plan, gf2.Shortest | str | None] = {}
_lock = Lock()


def solve_with_limits(request: HttpRequest, plan: Plan) -> gf2.Shortest | None:
    """Raises TooCostlyError for a plan past the solver's bound, and RateLimitError."""
    try:
        answer = _costly[plan]
    except KeyError:
        try:
            return _solve_cheap(plan)
        except gf2.TooCostlyError:
            COSTLY_SOLVES.consume(client_network(request))
            answer = _solve_costly(plan)
    if isinstance(answer, str):
        raise gf2.TooCostlyError(answer)
    return answer


@lru_cache(maxsize=256)
def _solve_cheap(plan: Plan) -> gf2.Shortest | None:
    return solve(plan, gf2.FREE_STEPS)


def _solve_costly(plan: Plan) -> gf2.Shortest | str | None:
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
