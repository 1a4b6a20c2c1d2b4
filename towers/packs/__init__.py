"""Packs: sets of towers that players publish."""
