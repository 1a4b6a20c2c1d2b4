"""Temporary folders for copies of the database and key. A later command removes any that a killed one left."""

import fcntl
import os
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

_PREFIX = ".lamplighter-scratch-"


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Yields a private folder that is removed afterwards. A lock on `parent` marks it in use."""
    remove_leftovers(parent)
    with (
        _exit_on_sigterm(),
        _locked(parent, fcntl.LOCK_SH),
        tempfile.TemporaryDirectory(dir=parent, prefix=_PREFIX) as folder,
    ):
        yield Path(folder)


@contextmanager
def _exit_on_sigterm() -> Iterator[None]:
    """Lets a command clean up when it is stopped. In a server's thread, the signals are gunicorn's."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def remove_leftovers(folder: Path) -> None:
    """Removes what killed commands left in the folder, unless another command is at work there."""
    with suppress(OSError), _locked(folder, fcntl.LOCK_EX | fcntl.LOCK_NB):
        for scratch in folder.glob(f"{_PREFIX}*"):
            shutil.rmtree(scratch, ignore_errors=True)
        _remove_released_leftovers(folder)


def _remove_released_leftovers(folder: Path) -> None:
    """An earlier release used names that anybody's files might have, so the contents are checked as well."""
    for scratch in folder.glob(".restore-????????"):
        if any(scratch.glob("database.*")) and folder == settings.DATA_DIR:
            shutil.rmtree(scratch, ignore_errors=True)
    for draft in filter(Path.is_file, folder.glob(".draft-????????")):
        with draft.open("rb") as file:
            start = file.read(64)
        if start.startswith((b"SQLite format 3", b"PGDMP")) or (start.startswith(b"PK") and b"manifest.json" in start):
            for ending in ("-journal", "-wal", "-shm", ""):
                Path(f"{draft}{ending}").unlink(missing_ok=True)


@contextmanager
def _locked(folder: Path, how: int) -> Iterator[None]:
    handle = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(handle, how)
        except OSError:
            # A network share may have no locks. Work goes on there, and no leftovers are removed.
            if how != fcntl.LOCK_SH:
                raise
        yield
    finally:
        os.close(handle)
