"""Merging a guest's progress into the account that they sign in to. It alone in accounts imports the apps above."""

from core.accounts.models import Player
from core.daily.adoption import adopt_entries
from core.figures.activity import merge_play_days
from core.figures.races import revise_shared_races
from core.play.adoption import adopt_results
from core.signals import players_changed


def merge_guest(guest: Player, account: Player) -> list[str]:
    """Returns notices about what changed for the player. The caller holds both players' locks."""
    if guest.seen:
        account.seen = max(guest.seen, account.seen or guest.seen)
    account.last_guest = guest.id
    account.save(update_fields=["seen", "last_guest"])
    # The admin's totals go first, because they ask what each of the two had.
    merge_play_days(guest, account)
    revise_shared_races(guest, account)
    # Entries go before results, while each side's help is still its own.
    notices = adopt_entries(guest, account) + adopt_results(guest, account)
    guest.albums.update(owner=account)
    # Before the guest goes, so that both players' standings change in one step.
    players_changed.send(Player, players=[guest, account])
    guest.delete()
    return notices
