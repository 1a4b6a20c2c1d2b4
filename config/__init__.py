"""Settings, root addresses, entry points, and the pages that span the games."""

__version__ = "1.0.0"
