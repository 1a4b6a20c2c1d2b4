"""Files that only their owner may read, and that appear whole or not at all."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


@contextmanager
def temporary_file_beside(target: Path) -> Iterator[Path]:
    """An empty private file beside `target`, removed unless the caller has moved it."""
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=".draft-")
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def move_into_place(temporary: Path, target: Path) -> None:
    _flush(temporary)
    temporary.replace(target)
    _flush(target.parent)


@cache
def read_or_create_secret(file: Path) -> str:
    if not file.exists():
        make_private_folder(file.parent)
        # A link fails where the file exists, so of two processes starting at once only one key survives.
        with temporary_file_beside(file) as temporary, suppress(FileExistsError):
            temporary.write_text(secrets.token_urlsafe(48) + "\n")
            _flush(temporary)
            os.link(temporary, file)
    return file.read_text().strip()


def _flush(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
