"""The data folder, the locks that processes share in it, and scratch folders for copies of the database and key."""

import errno
import fcntl
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from core.files import file_descriptor, make_private_folder
from core.operations import sqlite

_SCRATCH_PREFIX = ".lamplighter-scratch-"


def prepare_data_dir() -> None:
    try:
        make_private_folder(settings.DATA_DIR)
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        advice = "Free some disk space." if is_full else "Set DATA_DIR to a folder that this user can write to."
        raise CommandError(f"The data folder {settings.DATA_DIR} cannot be used: {error.strerror}. {advice}") from None
    _remove_leftovers(settings.DATA_DIR)


@contextmanager
def file_lock(name: str = ".lock") -> Iterator[None]:
    """Waits until no other process holds the lock of this name."""
    with (settings.DATA_DIR / name).open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


@contextmanager
def site_lock(exclusive: bool) -> Iterator[None]:
    """Any number of servers may use a folder or a SQLite file at once, and `restore` only by itself."""
    prepare_data_dir()
    locks = [settings.DATA_DIR / ".in-use"]
    if connection.vendor == "sqlite" and (live := sqlite.live_file().resolve()).parent.is_dir():
        locks.append(live.with_name(f"{live.name}.in-use"))
    with ExitStack() as files:
        try:
            for lock in locks:
                file = files.enter_context(lock.open("w"))
                fcntl.flock(file, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(
                "The site is running. Stop it first." if exclusive else "A restore is running."
            ) from None
        yield


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Yields a private folder that is removed afterwards, or by a later command if this one is killed."""
    _remove_leftovers(parent)
    with _exit_on_sigterm(), file_descriptor(parent) as handle:
        with suppress(OSError):  # a network share may have no locks, and then no leftovers are removed from it
            fcntl.flock(handle, fcntl.LOCK_SH)
        with tempfile.TemporaryDirectory(dir=parent, prefix=_SCRATCH_PREFIX) as folder:
            yield Path(folder)


def _remove_leftovers(parent: Path) -> None:
    """Removes the scratch folders of killed commands, unless another command is at work there."""
    with suppress(OSError), file_descriptor(parent) as handle:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        for folder in parent.glob(f"{_SCRATCH_PREFIX}*"):
            shutil.rmtree(folder, ignore_errors=True)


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
