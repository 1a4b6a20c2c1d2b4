"""The daily race and the leaderboards, for any game that has a puzzle a day."""
