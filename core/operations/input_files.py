"""A file named on the command line."""

import sys
from pathlib import Path

from django.core.management import CommandError

MAX_BYTES = 4 * 1024 * 1024


def read_input(name: str, most: int = MAX_BYTES) -> bytes:
    """Reads the named file, or standard input if the name is `-`."""
    try:
        if name == "-":
            data = sys.stdin.buffer.read(most + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(most + 1)
    except OSError as error:
        raise CommandError(f"{name}: {error.strerror}") from None
    if len(data) > most:
        raise CommandError(f"{name}: the file is larger than {most >> 20} MB")
    return data
