"""What a daily puzzle's page says during a run: whether it can rank, and the time on the clock."""

from typing import Any

from django.utils import timezone

from core.daily.days import race_is_open
from core.daily.entries import get_entry
from core.daily.models import Entry
from core.guards.outage import read_quickly
from core.play.game import Game, Turn
from core.play.run import Run
from core.text import duration


def run_prospects(game: Game[Any], turn: Turn[Any]) -> dict[str, Any]:
    run, day, par = turn.run, turn.deal.day, turn.deal.puzzle.par
    is_open = race_is_open(day, timezone.now())
    if not (is_open or run.clock):
        return {}
    # Only a replay asks, because a void or another device may have changed the entry since its token was made.
    entry = read_quickly(None, lambda: get_entry(game, day, turn.visitor.player)) if run.entered else None
    can_enter = entry.can_be_improved(par, run.helped) if entry else not run.entered
    racing = is_open and run.clock > 0 and can_enter
    seconds = max(0, int(timezone.now().timestamp()) - run.clock)
    context = {
        "warning": _why_run_will_not_rank(run, is_open, entry, par),
        "racing": racing,
        "race_seconds": seconds,
        "race_time": duration(seconds),
    }
    if racing and run.whole and entry:
        how = "to replace it" if entry.helped else "without a hint"
        context["stakes"] = f"Beat your entry’s {entry.presses} presses {how}."
    elif racing and run.whole and run.helped:
        context["stakes"] = "With help, 1 star in the race, restart or not."
    return context


def _why_run_will_not_rank(run: Run, is_open: bool, entry: Entry | None, par: int) -> str:
    """Returns "" for a run that can rank."""
    if entry and entry.voided:
        return "A curator has voided your entry for this day. This run is for stars alone."
    if not (run.clock and is_open):
        return "This day’s race is over, so this run is for stars alone."
    if entry and entry.presses <= par:
        return "Your entry for this day is in, at par, and no run can improve it."
    if entry and not entry.can_be_improved(par, run.helped):
        return "You have had help since your entry, so this run cannot improve it. It is for stars alone."
    if not run.whole:
        return "This game was picked up from a link, so it will not rank or use up your day. Restart to race."
    return ""
