"""The admin's daily totals: players, finishes, sign-ups and returns, and how each daily race went."""
