"""Towers: switches that each flip several lights. Light Grid, which shares their algebra, is the app in grid/."""
