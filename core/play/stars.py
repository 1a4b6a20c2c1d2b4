"""How many stars a finish earns."""

from core.play.models import Finish
from core.play.run import Run
from core.text import counted_presses

FULL_STAKES = "3 stars at par, 2 over par, 1 if you take a hint."


def judge_finish(run: Run, par: int, hints: int, helped: bool, ended: int) -> Finish:
    """`hints` is the count since the run began, and `helped` is whether help was ever used on this puzzle."""
    had_help = hints > 0 if run.whole else helped
    if had_help:
        stars = 1
    elif run.whole and run.presses == par:
        stars = 3
    else:
        stars = 2
    return Finish(
        began=run.began,
        ended=ended,
        par=par,
        from_start=run.whole,
        stars=stars,
        presses=run.presses,
        hints=hints,
        seconds=max(0, ended - run.began) // 1_000_000,
        unaided=run.whole and not helped,
    )


def next_star_advice(finish: Finish, par: int) -> str:
    if finish.stars == 3:
        return "That is par: it cannot be done better."
    if finish.stars == 1:
        return "Two stars take a new run with no help."
    presses = counted_presses(par)
    return f"Three stars take {presses}." if finish.from_start else f"Three stars take {presses} from the start."


def stakes(run: Run, recorded: bool) -> str:
    """Says what this run can still earn, briefly enough for one line on a phone."""
    if not recorded:
        return "There are no stars here, so hints are free."
    if not run.whole and run.helped:
        return "Picked up from a link, with help: 1 star."
    if not run.whole:
        return "Picked up from a link: 2 stars, or 1 with a hint."
    if run.hints:
        return "With help, 1 star. Restart to try for 3."
    return FULL_STAKES
