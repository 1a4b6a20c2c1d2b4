"""Storing scores so that any rank is quick to read, whatever the leaderboard ranks by."""
