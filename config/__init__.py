"""Settings, root addresses and entry points."""

__version__ = "1.0.0"
