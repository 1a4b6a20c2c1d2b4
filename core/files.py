"""Files that only their owner may read, and that appear whole or not at all."""

import os
import secrets
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def move_into_place(temporary: Path, target: Path) -> None:
    _flush(temporary)
    temporary.replace(target)
    _flush(target.parent)


@cache
def read_or_create_secret(file: Path) -> str:
    if not file.exists():
        make_private_folder(file.parent)
        # A link fails where the file exists, so of two processes starting at once only one key survives.
        with tempfile.NamedTemporaryFile("w", dir=file.parent, prefix=".key-") as temporary, suppress(FileExistsError):
            print(secrets.token_urlsafe(48), file=temporary, flush=True)
            os.fsync(temporary.fileno())
            os.link(temporary.name, file)
    return file.read_text().strip()


def _flush(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
