"""What a player is told when signing in changes a daily entry that they had seen."""

from core.clock import long_date
from core.daily.models import Entry
from core.text import counted, duration


def explain_merge(noun: str, guests: Entry | None, accounts: Entry | None, merged: Entry) -> str:
    """Empty if a lone finish came through as it was."""
    seen = [entry for entry in (guests, accounts) if entry and entry.finished]
    if not seen:
        return ""
    source = next(entry for entry in seen if any(each.made == merged.finishes[0].made for each in entry.finishes))
    other_side = "while signed in" if source is guests else "as a guest"
    reasons = []
    if guests and accounts and len(seen) == 2:
        reasons.append(_which_finish(guests, accounts, is_guests=source is guests))
    if merged.helped and not source.helped:
        reasons.append(f"It counts as helped, with one star, because you had used help {other_side} before it.")
    elif merged.presses != source.presses and not merged.helped:
        reasons.append(f"Your finish in {source.presses} came after you had used help {other_side}.")
    if merged.finished == source.finished and merged.seconds != source.seconds:
        reasons.append(
            f"Its time was {duration(source.seconds)}, but there is one clock for the day, "
            f"and you had pressed Start {other_side} at {merged.started:%H:%M} UTC."
        )
    if not reasons:
        return ""
    state = "voided by a curator" if merged.voided else _describe(merged)
    return f"{noun}, {long_date(merged.day)}: your entry is {state}. {' '.join(reasons)}"


def _which_finish(guests: Entry, accounts: Entry, is_guests: bool) -> str:
    if guests.voided:
        return "Your finish as a guest is dropped, because a curator had voided it."
    if is_guests:
        outcome = f"Your finish as a guest replaces your account’s ({_describe(accounts)})"
    else:
        outcome = f"Your finish as a guest ({_describe(guests)}) is dropped for your account’s"
    return f"{outcome}, because a day has one entry: without help first, then the fewest presses, then the earliest."


def _describe(entry: Entry) -> str:
    return f"{counted(entry.presses, 'press', 'presses')} in {duration(entry.seconds)}"
