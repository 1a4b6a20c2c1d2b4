"""Files that only their owner may read, and that appear whole or not at all."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path


def private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """An empty private file beside `target`, removed unless the caller has moved it."""
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=".draft-")
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def publish(draft: Path, target: Path) -> None:
    _flush(draft)
    draft.replace(target)
    _flush(target.parent)


@cache
def kept_secret(file: Path) -> str:
    if not file.exists():
        private_folder(file.parent)
        # A link fails where the file exists, so of two processes starting at once only one key survives.
        with draft_of(file) as draft, suppress(FileExistsError):
            draft.write_text(secrets.token_urlsafe(48) + "\n")
            _flush(draft)
            os.link(draft, file)
    return file.read_text().strip()


def _flush(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
