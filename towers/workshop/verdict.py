"""What the solver has to say about a plan."""

from dataclasses import dataclass, field
from itertools import islice

from django.http import HttpRequest
from django.utils.safestring import SafeString

from core import gf2
from core.guards.exceptions import RefusedError
from core.play.board import still
from towers.board import solution_dots
from towers.diagram import diagram
from towers.game import TOWERS
from towers.rules.editing import repairs
from towers.rules.formats import encode, own_name
from towers.rules.plan import Plan, PlanError
from towers.scene.building import tower_stage
from towers.scene.looks import look_for
from towers.solving import solve_with_limits


@dataclass
class Verdict:
    state: str  # "declined", "unsolvable", "solved" or "solvable"
    reason: str = ""
    refusal: RefusedError | None = None
    marked: int = 0  # a shortest solution, or the proof
    solutions: int = 0
    odd: int = 0
    picture: str = ""
    quiet: list[SafeString] = field(default_factory=list)
    repairs: list[tuple[str, str]] = field(default_factory=list)

    @property
    def size(self) -> int:
        return self.marked.bit_count()


def judge_plan(request: HttpRequest, plan: Plan, with_solution: bool) -> Verdict:
    try:
        plan.check_size()
        TOWERS.check_not_todays(plan)
        shortest = solve_with_limits(request, plan)
    except PlanError as error:
        return Verdict("declined", f"This cannot be a tower: {error}. Paint or resize it.")
    except gf2.TooCostlyError as error:
        return Verdict("declined", f"This board can be solved, but its par is out of reach: {error}.")
    except RefusedError as refusal:
        return Verdict("declined", refusal.reason, refusal if refusal.retry_after else None)
    blank = plan.flipped(plan.lit)
    quiet = [diagram(blank, f"Quiet pattern {n}", each) for n, each in enumerate(plan.system.quiet_patterns, 1)]
    if shortest is None:
        proof = plan.system.obstruction(plan.wrong) or 0
        offers = [(words, encode(repaired)) for words, repaired in islice(repairs(plan), 6)]
        picture = diagram(plan, "The proof", proof, "proof")
        return Verdict(
            "unsolvable",
            picture=picture,
            marked=proof,
            odd=(proof & plan.wrong).bit_count(),
            quiet=quiet,
            repairs=offers,
        )
    presses = shortest.nearest()
    stage = tower_stage(plan, look_for(own_name(plan)))
    return Verdict(
        "solvable" if presses else "solved",
        marked=presses,
        solutions=1 << plan.system.nullity,
        picture=still(stage, plan.lit, solution_dots(stage, presses if with_solution else 0)),
        quiet=quiet,
    )
