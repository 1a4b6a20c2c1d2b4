"""How much painting one picture may take."""

# In `raster.work`'s unit, of which a small server does about a billion a second.
MAX_WORK = 3_000_000_000


class TooHeavyError(ValueError):
    """Raised before any painting is done."""
