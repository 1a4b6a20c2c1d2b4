"""Events that other apps follow. One that tells of a write is sent inside its transaction."""

from django.dispatch import Signal

# Every migration has been applied, so an app may load what a new site begins with.
site_migrated = Signal()

# This `user` has just been stored, has no results yet, and goes on to `next_url`.
signed_up = Signal()

# The results, entries or visibility of these locked `players` changed.
players_changed = Signal()

# This locked `player` finished a puzzle, took help or started a daily on this `day`.
result_saved = Signal()

# A finish that is no repeat was saved on this `day`.
finish_saved = Signal()

# This locked `player`'s entries of these `days` changed. A void or a sign-in may reach a day that is long over.
entries_revised = Signal()

# This `user` moved in a `puzzle` that is work for these `assignments`. It is sent for few of a run's moves.
set_puzzle_played = Signal()
