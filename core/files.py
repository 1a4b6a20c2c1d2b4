"""Reading a command's input, and writing files that only their owner may read and that appear whole or not at all."""

import os
import secrets
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from django.core.management import CommandError


def read_input(name: str, most: int = 4 * 1024 * 1024) -> bytes:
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


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def move_into_place(temporary: Path, target: Path) -> None:
    with file_descriptor(temporary) as handle:
        os.fsync(handle)
    temporary.replace(target)
    with file_descriptor(target.parent) as handle:
        os.fsync(handle)


@contextmanager
def file_descriptor(path: Path) -> Iterator[int]:
    """Unlike `open`, this takes a folder too."""
    handle = os.open(path, os.O_RDONLY)
    try:
        yield handle
    finally:
        os.close(handle)


@lru_cache(maxsize=1)  # a running site must keep its key, whatever becomes of the file
def read_or_create_secret(file: Path) -> str:
    if not file.exists():
        make_private_folder(file.parent)
        # A link fails where the file exists, so of two processes starting at once only one key survives.
        with tempfile.NamedTemporaryFile("w", dir=file.parent, prefix=".key-") as temporary, suppress(FileExistsError):
            print(secrets.token_urlsafe(48), file=temporary, flush=True)
            os.fsync(temporary.fileno())
            os.link(temporary.name, file)
    return file.read_text().strip()
