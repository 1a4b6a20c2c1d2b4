from django.db import OperationalError


class UnconfirmedWriteError(OperationalError):
    """The connection was lost after a write had been sent, so the server may have applied it."""
