"""Solving what strangers bring: free while it is cheap, and rate-limited when it is not."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from threading import BoundedSemaphore, Lock
from typing import Any, TypeVar

from django.http import HttpRequest

from core import gf2
from core.guards.exceptions import RefusedError
from core.guards.ratelimits import RateLimit, client_network
from towers.problems.answer import Answer, find_answer
from towers.problems.problem import Problem
from towers.rules.plan import Plan
from towers.rules.tower import solve

Subject = TypeVar("Subject", Plan, Problem)
T = TypeVar("T")

COSTLY_SOLVES = RateLimit("costly-solves", "hard boards from your network", 60)
# Past either of these, solving a problem's equations is costly before any search begins.
FREE_EQUATIONS = 3200
FREE_WIRES = 30_000
PLACES = 3  # for costly requests, one fewer than a worker has threads, so that play goes on beside them
_SECONDS_FOR_A_PLACE = 0.2
_CACHE_SIZE = 128
_costly_cache: dict[Plan | Problem, Any] = {}
_places = BoundedSemaphore(PLACES)
_lock = Lock()


@contextmanager
def costly_work(request: HttpRequest, limit: RateLimit) -> Iterator[None]:
    """Counts the work against the network's limit, and waits for its turn. Raises RefusedError."""
    if not _places.acquire(timeout=_SECONDS_FOR_A_PLACE):
        raise RefusedError(429, "Wait a little", "The solver is busy. Try again in a few seconds.", retry_after=5)
    try:
        limit.consume(client_network(request))
        # One at a time, which bounds the memory that a worker's threads can take between them.
        with _lock:
            yield
    finally:
        _places.release()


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
    with costly_work(request, COSTLY_SOLVES):
        if subject not in _costly_cache:  # a classmate may have brought the same board meanwhile
            if len(_costly_cache) >= _CACHE_SIZE:
                del _costly_cache[next(iter(_costly_cache))]
            _costly_cache[replace(subject)] = costly(subject)  # a copy, without the cached properties
        result = _costly_cache[subject]
        return result


@lru_cache(maxsize=_CACHE_SIZE)
def _solve_cheap(plan: Plan) -> gf2.Shortest | None:
    return solve(plan, gf2.FREE_STEPS)


def _solve_costly(plan: Plan) -> gf2.Shortest | str | None:
    try:
        return solve(plan)
    except gf2.TooCostlyError as error:
        return str(error)


def _answer_cheap(problem: Problem) -> Answer:
    if problem.windows * len(problem.targets) > FREE_EQUATIONS or sum(map(int.bit_count, problem.wires)) > FREE_WIRES:
        raise gf2.TooCostlyError
    answer = find_answer(problem, gf2.FREE_STEPS)
    if not answer.proved:
        raise gf2.TooCostlyError
    return answer
