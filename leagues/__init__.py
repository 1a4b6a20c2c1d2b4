"""Private leaderboards for friends, a family or a class."""
