"""Puzzles that a league's teachers set for its members, from any of the games."""
