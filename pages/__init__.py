"""The pages that span the games: home, profiles, leaderboards, the explanation and the errors."""
