"""Switches that each flip several lights: towers, logic towers and Light Grid."""
