"""What the page has to say about a problem."""

from dataclasses import dataclass, replace

from django.http import HttpRequest
from django.utils.text import capfirst

from core.guards.exceptions import RefusedError
from core.text import counted_presses
from towers.game import TOWERS
from towers.problems.answer import Answer, find_proof
from towers.problems.problem import Problem
from towers.rules.plan import GOALS, PlanError
from towers.solver.board_setup import MAX_SIDE
from towers.solving import answer_with_limits


@dataclass(frozen=True)
class Proof:
    weights: bytes
    now: int  # the remainder of the weighted sum
    wanted: int

    @property
    def size(self) -> int:
        return len(self.weights) - self.weights.count(0)


@dataclass(frozen=True)
class Verdict:
    state: str  # "declined", "unsolvable", "solved", "solvable" or "unproved"
    answer: Answer | None = None
    proof: Proof | None = None
    reason: str = ""
    refusal: RefusedError | None = None

    @property
    def presses(self) -> list[int]:
        return (self.answer and self.answer.presses) or []

    @property
    def length(self) -> str:
        return counted_presses(len(self.presses))


def judge_problem(request: HttpRequest, problem: Problem) -> Verdict:
    try:
        problem.check(MAX_SIDE)
        for goal in GOALS if problem.goal == "same" else [problem.goal]:
            if plan := replace(problem, goal=goal).as_plan():
                TOWERS.check_not_todays(plan)
        answer = answer_with_limits(request, problem)
    except PlanError as error:
        return Verdict("declined", reason=f"{capfirst(error.cause)}.")
    except RefusedError as refusal:
        return Verdict("declined", reason=refusal.reason, refusal=refusal if refusal.retry_after else None)
    if answer.presses is None:
        weights = find_proof(problem)
        now = sum(weight * value for weight, value in zip(weights, problem.values, strict=True))
        wanted = problem.targets[0] * sum(weights)
        return Verdict("unsolvable", answer, Proof(weights, now % problem.states, wanted % problem.states))
    if not answer.presses:
        return Verdict("solved", answer)
    return Verdict("solvable" if answer.proved else "unproved", answer)
