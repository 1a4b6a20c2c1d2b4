"""Daily totals for the admin: players, finishes, sign-ups and returns, and how each daily race went."""
