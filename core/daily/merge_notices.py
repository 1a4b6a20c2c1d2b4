"""What a player is told when signing in changes a daily entry or clock that they had seen."""

from typing import NamedTuple

from django.utils import timezone

from core.clock import long_date
from core.daily.days import race_is_open
from core.daily.models import Entry
from core.text import duration

_AS_GUEST, _SIGNED_IN = "as a guest", "while signed in"


class Side(NamedTuple):
    """The guest's entry or the account's, before and after the other's help is counted."""

    before: Entry | None
    after: Entry | None


def explain_merge(noun: str, guest: Side, account: Side, merged: Entry) -> str:
    """Returns the notice for one day, or "" if nothing that the player could notice has changed."""
    if merged.voided:
        reasons = [_explain_void(guest.after, account.after)]
    else:
        reasons = [
            _explain_help(guest, made=_AS_GUEST, helped=_SIGNED_IN),
            _explain_help(account, made=_SIGNED_IN, helped=_AS_GUEST),
            _explain_choice(guest.after, account.after, merged),
            _explain_clock(guest.after, account.after, merged),
        ]
    if not any(reasons):
        return ""
    if merged.finished and not merged.voided:
        reasons.append(f"Your entry is {merged.summary}{', with help and one star' if merged.helped else ''}.")
    return f"{noun}, {long_date(merged.day)}. {' '.join(filter(None, reasons))}"


def _explain_void(guests: Entry | None, accounts: Entry | None) -> str:
    if guests and accounts and guests.voided:
        return "A curator has voided your finish as a guest, so your account’s day is used too."
    if guests and accounts and guests.finished:
        return "Your finish as a guest does not rank, because a curator has voided your account’s entry for that day."
    return ""


def _explain_help(side: Side, made: str, helped: str) -> str:
    if side.before is None or side.after is None or side.before.finishes[:1] == side.after.finishes[:1]:
        return ""
    return f"Your finish {made} ({side.before.summary}) counts as helped, because you had used help {helped} before it."


def _explain_choice(guests: Entry | None, accounts: Entry | None, merged: Entry) -> str:
    if not (guests and guests.finished and accounts and accounts.finished):
        return ""
    if guests.voided:
        return "Your finish as a guest is dropped, because a curator has voided it."
    if merged.finishes[0] == accounts.finishes[0]:
        outcome = f"({guests.summary}) is dropped, because your account’s {_why_better(accounts, guests)}"
    else:
        outcome = f"replaces your account’s ({accounts.summary}), because it {_why_better(guests, accounts)}"
    return f"Your finish as a guest {outcome}."


def _why_better(better: Entry, worse: Entry) -> str:
    if better.helped != worse.helped:
        return "had no help"
    return "took fewer presses" if better.presses < worse.presses else "came first, in as few presses"


def _explain_clock(guests: Entry | None, accounts: Entry | None, merged: Entry) -> str:
    if guests is None or accounts is None or abs(guests.started - accounts.started).total_seconds() < 1:
        return ""
    first = _AS_GUEST if guests.started < accounts.started else _SIGNED_IN
    reason = f"there is one clock for the day, and you had pressed Start {first} at {merged.started:%H:%M} UTC"
    if not merged.finished:
        return f"Your time will run from earlier, because {reason}." if race_is_open(merged.day, timezone.now()) else ""
    if merged.finishes[:1] == guests.finishes[:1] and merged.seconds != guests.seconds:
        return f"Your time as a guest was {duration(guests.seconds)}, but {reason}."
    return ""
