"""Solving what strangers bring: free while it is cheap, and rate-limited when it is not."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from threading import Lock
from typing import Any, TypeVar

from django.http import HttpRequest

from core import gf2
from core.guards.networks import client_network
from core.guards.outage import OUTAGE_ERRORS, report_outage
from core.guards.ratelimits import RateLimit
from towers.problems.answer import Answer, find_answer
from towers.problems.problem import Problem
from towers.puzzle.plan import Plan
from towers.puzzle.tower import solve

Subject = TypeVar("Subject", Plan, Problem)
T = TypeVar("T")

COSTLY_SOLVES = RateLimit("costly-solves", "hard boards from your network", 60)
_CACHE_SIZE = 128
_costly_cache: dict[Plan | Problem, Any] = {}
_lock = Lock()


def solve_with_limits(request: HttpRequest, plan: Plan) -> gf2.Shortest | None:
    """Raises TooCostlyError for a plan past the solver's bound, and RefusedError."""
    answer: gf2.Shortest | str | None = _with_rate_limit(request, plan, _solve_cheap, _solve_costly)
    if isinstance(answer, str):
        raise gf2.TooCostlyError(answer)
    return answer


def answer_with_limits(request: HttpRequest, problem: Problem) -> Answer:
    """Raises RefusedError."""
    return _with_rate_limit(request, problem, _answer_cheap, find_answer)


def _with_rate_limit(
    request: HttpRequest, subject: Subject, cheap: Callable[[Subject], T], costly: Callable[[Subject], T]
) -> T:
    """`cheap` raises TooCostlyError where it is not enough."""
    result: T
    with suppress(KeyError):
        result = _costly_cache[subject]
        return result
    with suppress(gf2.TooCostlyError):
        return cheap(subject)
    try:
        COSTLY_SOLVES.consume(client_network(request))
    except OUTAGE_ERRORS as error:
        refusal = report_outage(error)
        refusal.reason = "Hard boards cannot be solved just now. Try again in a minute."
        raise refusal from None
    # One at a time, which bounds the memory that a worker's threads can take between them.
    with _lock:
        result = costly(subject)
        if len(_costly_cache) >= _CACHE_SIZE:
            del _costly_cache[next(iter(_costly_cache))]
        _costly_cache[replace(subject)] = result  # a copy, without the cached properties
        return result


@lru_cache(maxsize=256)
def _solve_cheap(plan: Plan) -> gf2.Shortest | None:
    return solve(plan, gf2.FREE_STEPS)


def _solve_costly(plan: Plan) -> gf2.Shortest | str | None:
    try:
        return solve(plan)
    except gf2.TooCostlyError as error:
        return str(error)


def _answer_cheap(problem: Problem) -> Answer:
    answer = find_answer(problem, gf2.FREE_STEPS)
    if not answer.proved:
        raise gf2.TooCostlyError
    return answer
