"""Solving boards that strangers bring: free while it is cheap, rationed when it is not, and never today's daily."""

from functools import lru_cache
from threading import Lock

from django.http import HttpRequest

from core import gf2
from core.guards.limits import Limit, network_of
from towers.puzzle.likeness import Likeness, likeness
from towers.puzzle.plan import Plan
from towers.puzzle.tower import Tower, solve

COSTLY_SOLVES = Limit("hard boards from your network", 60)
_REMEMBERED = 128
_costly: dict[Plan, gf2.Shortest | str | None] = {}
_lock = Lock()


def solve_for(request: HttpRequest, plan: Plan) -> gf2.Shortest | None:
    """Raises TooCostlyError for a board past the solver's bound, and OverLimitError."""
    try:
        answer = _costly[plan]
    except KeyError:
        try:
            return _cheap(plan)
        except gf2.TooCostlyError:
            COSTLY_SOLVES.spend(network_of(request))
            answer = _remember(plan)
    if isinstance(answer, str):
        raise gf2.TooCostlyError(answer)
    return answer


def gives_away(plan: Plan, secret: Tower) -> bool:
    """Whether the plan is that tower, however turned, at its start or one press into it."""
    return plan.windows == secret.plan.windows and likeness(plan) in _openings(secret.plan)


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


@lru_cache(maxsize=2)
def _openings(plan: Plan) -> frozenset[Likeness]:
    return frozenset(likeness(plan.pressed(presses)) for presses in (0, *(1 << s for s in gf2.bits(plan.pressable))))
