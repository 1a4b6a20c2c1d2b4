"""Working copies of the database and key. What a killed command leaves, the next one in that folder removes."""

import fcntl
import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = ".lamplighter-scratch-"
# All but the first are names that release 8a8dba4 used.
_LEFTOVERS = (f"{_PREFIX}*", ".restore-????????", ".draft-????????", ".draft-????????-*")


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Private, and removed afterwards, on SIGTERM too. The shared lock on `parent` says that it is in use."""
    remove_leftovers(parent)
    before = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        with _locked(parent, fcntl.LOCK_SH), tempfile.TemporaryDirectory(dir=parent, prefix=_PREFIX) as folder:
            yield Path(folder)
    finally:
        signal.signal(signal.SIGTERM, before)


def remove_leftovers(folder: Path) -> None:
    """Nothing is removed while another command is at work there."""
    with suppress(OSError), _locked(folder, fcntl.LOCK_EX | fcntl.LOCK_NB):
        for pattern in _LEFTOVERS:
            for path in folder.glob(pattern):
                if path.is_dir():
                    shutil.rmtree(path, ignore_errors=True)
                else:
                    path.unlink(missing_ok=True)


@contextmanager
def _locked(folder: Path, how: int) -> Iterator[None]:
    handle = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(handle, how)
        except OSError:
            # A network share may have no locks. Work goes on there, and nothing is swept.
            if how != fcntl.LOCK_SH:
                raise
        yield
    finally:
        os.close(handle)
