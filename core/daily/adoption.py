"""A guest's daily entries, merged into an account's on signing in."""

from core.accounts.models import Player


def adopt_entries(guest: Player, account: Player) -> None:
    theirs = {(entry.day, entry.game): entry for entry in guest.entries.all()}
    for own in account.entries.filter(day__in={day for day, _ in theirs}):
        other = theirs.get((own.day, own.game))
        if other is None:
            continue
        if other.finished and not own.finished:
            own, other = other, own
        elif own.finished:
            other.delete()
            continue
        # The clock runs from the first sight of the puzzle, in whichever browser that was.
        own.started = min(own.started, other.started)
        own.update_seconds()
        other.delete()
        own.save()
    guest.entries.update(player=account)
