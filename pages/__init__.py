"""The pages that span the games: home, profiles, leaderboards, How it works and the admin's front page."""
