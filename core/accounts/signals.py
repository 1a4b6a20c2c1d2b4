"""How accounts reach the apps above them. All are sent inside a transaction that holds the players' locks."""

from django.dispatch import Signal

# `guest` and `account` are Players. Receivers move the guest's rows over; what they leave is deleted.
adopting = Signal()
# The results, entries or visibility of `players` changed, so whatever is derived from them is stale.
player_changed = Signal()
# Receivers return a dict of what they hold on the player whose id is `player`.
exporting = Signal()
