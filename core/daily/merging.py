"""A guest's entry in a race meets the account's, and the player is told of anything that they could notice.

Help that either had before a finish counts against it. If the account then has the better finish, that stands as it is.
Otherwise the clock runs from the earlier Start.
"""

from copy import copy
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from core.clock import long_date
from core.daily.days import day_of, race_is_open
from core.daily.game import DailyGame
from core.daily.models import Entry
from core.play.models import Result
from core.text import duration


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


def _explain(noun: StrOrPromise, guest: Side, account: Side, merged: Entry) -> str:
    if merged.voided:
        reasons = [_explain_void(guest.after, account.after)]
    else:
        reasons = [
            *_explain_help(guest, account),
            _explain_choice(guest.after, account.after, merged),
            _explain_clock(guest.after, account.after, merged),
        ]
    if not any(reasons):
        return ""
    if merged.finished and not merged.voided:
        outcome = (
            _("Your entry is %(result)s, with help and one star.") if merged.helped else _("Your entry is %(result)s.")
        )
        reasons.append(outcome % {"result": merged.summary})
    return f"{noun}, {long_date(merged.day)}. {' '.join(filter(None, reasons))}"


def _explain_void(guests: Entry | None, accounts: Entry | None) -> str:
    if guests and accounts and guests.voided:
        return _("A curator has voided your finish as a guest, so your account’s day is used too.")
    if guests and accounts and guests.finished:
        return _(
            "Your finish as a guest does not rank, because a curator has voided your account’s entry for that day."
        )
    return ""


def _explain_help(guest: Side, account: Side) -> list[str]:
    wordings = (
        _("Your finish as a guest (%(result)s) counts as helped, because you had used help while signed in before it."),
        _("Your finish while signed in (%(result)s) counts as helped, because you had used help as a guest before it."),
    )
    return [
        words % {"result": before.summary}
        for (before, after), words in zip((guest, account), wordings, strict=True)
        if before and after and before.race_order != after.race_order
    ]


def _explain_choice(guests: Entry | None, accounts: Entry | None, merged: Entry) -> str:
    if not (guests and guests.finished and accounts and accounts.finished):
        return ""
    if guests.voided:
        return _("Your finish as a guest is dropped, because a curator has voided it.")
    if merged.race_order == accounts.race_order:
        return _why_dropped(guests, accounts) % {"result": guests.summary}
    return _why_kept(guests, accounts) % {"result": accounts.summary}


def _why_dropped(guests: Entry, accounts: Entry) -> str:
    if guests.helped != accounts.helped:
        return _("Your finish as a guest (%(result)s) is dropped, because your account’s had no help.")
    if accounts.presses < guests.presses:
        return _("Your finish as a guest (%(result)s) is dropped, because your account’s took fewer presses.")
    return _("Your finish as a guest (%(result)s) is dropped, because your account’s came first, in as few presses.")


def _why_kept(guests: Entry, accounts: Entry) -> str:
    if guests.helped != accounts.helped:
        return _("Your finish as a guest replaces your account’s (%(result)s), because it had no help.")
    if guests.presses < accounts.presses:
        return _("Your finish as a guest replaces your account’s (%(result)s), because it took fewer presses.")
    return _("Your finish as a guest replaces your account’s (%(result)s), because it came first, in as few presses.")


def _explain_clock(guests: Entry | None, accounts: Entry | None, merged: Entry) -> str:
    if guests is None or accounts is None or abs(guests.started - accounts.started).total_seconds() < 1:
        return ""
    if guests.started < accounts.started:
        reason = _("there is one clock for the day, and you had pressed Start as a guest at %(time)s UTC")
    else:
        reason = _("there is one clock for the day, and you had pressed Start while signed in at %(time)s UTC")
    reason %= {"time": f"{merged.started:%H:%M}"}  # a whole clause, which reads the same in both sentences
    if not merged.finished and race_is_open(merged.day, timezone.now()):
        return _("Your time will run from earlier, because %(reason)s.") % {"reason": reason}
    if merged.finished and merged.race_order == guests.race_order and merged.seconds != guests.seconds:
        words = _("Your time as a guest was %(time)s, but %(reason)s.")
        return words % {"time": duration(guests.seconds), "reason": reason}
    return ""
