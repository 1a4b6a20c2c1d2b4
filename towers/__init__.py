"""Towers and Light Grid: switches that each flip several lights."""
