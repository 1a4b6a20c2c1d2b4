"""A guest's entry in a race meets the account's, and the player is told of anything that they could notice.

Help that either had before a finish counts against it. If the account then has the better finish, that stands as it is.
Otherwise the clock runs from the earlier Start.
"""

from copy import copy
from typing import Any, NamedTuple

from django.utils import timezone

from core.clock import long_date
from core.daily.days import day_of, race_is_open
from core.daily.game import DailyGame
from core.daily.models import Entry
from core.play.models import Result
from core.text import duration

_AS_GUEST, _SIGNED_IN = "as a guest", "while signed in"


class Side(NamedTuple):
    """The guest's entry or the account's, before and after the other's help is counted."""

    before: Entry | None
    after: Entry | None


def merge_entries(game: DailyGame[Any], guests: Result, accounts: Result) -> str:
    """For two results on one daily, each of which has counted the other's help. Returns a notice, or ""."""
    guest, account = _side(game, guests), _side(game, accounts)
    merged = copy(account.after or guest.after)
    if merged is None:
        return ""
    if guest.after and account.after:
        if _stands(account.after, against=guest.after):
            guests.withdraw_from_race()
        else:
            merged.started, merged.voided = min(merged.started, guest.after.started), guest.after.voided
            if contenders := guests.contenders + accounts.contenders:
                merged.set_finish(min(contenders, key=lambda each: each.race_order))
        Entry.objects.filter(pk=guest.after.pk).delete()
    merged.player_id = accounts.player_id
    merged.save()
    return _explain(game.noun, guest, account, merged)


def _side(game: DailyGame[Any], result: Result) -> Side:
    before = Entry.objects.filter(player=result.player_id, game=game.slug, day=day_of(result.puzzle)).first()
    after = copy(before)
    if after is None:
        result.withdraw_from_race()  # a curator may have deleted its entry
    elif result.contenders:
        after.set_finish(result.contenders[0])
    return Side(before, after)


def _stands(own: Entry, against: Entry) -> bool:
    """Whether the account's entry is kept as it is, so that a guest's earlier Start cannot spoil its time."""
    if not own.race_order:
        return False
    return own.voided or against.voided or not against.race_order or own.race_order < against.race_order


def _explain(noun: str, guest: Side, account: Side, merged: Entry) -> str:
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
    if side.before is None or side.after is None or side.before.race_order == side.after.race_order:
        return ""
    return f"Your finish {made} ({side.before.summary}) counts as helped, because you had used help {helped} before it."


def _explain_choice(guests: Entry | None, accounts: Entry | None, merged: Entry) -> str:
    if not (guests and guests.finished and accounts and accounts.finished):
        return ""
    if guests.voided:
        return "Your finish as a guest is dropped, because a curator has voided it."
    if merged.race_order == accounts.race_order:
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
    if merged.race_order == guests.race_order and merged.seconds != guests.seconds:
        return f"Your time as a guest was {duration(guests.seconds)}, but {reason}."
    return ""
