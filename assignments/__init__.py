"""Puzzles that a league's owner sets for its members, from any of the games."""
