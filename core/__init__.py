"""What every game shares: algebra, pictures, guards, players, play, the daily race and leagues."""
