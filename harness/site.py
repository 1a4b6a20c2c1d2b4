"""The real `serve`, in a process of its own."""

import os
import re
import resource
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from harness.players import RemotePlayer

ROOT = Path(__file__).resolve().parent.parent
MANAGE = (sys.executable, str(ROOT / "manage.py"))
# Set to nothing, so that neither the shell nor a .env file can point a test at a real site.
_SETTINGS = (
    "DATABASE_URL SECRET_KEY SITE_URL TRUSTED_PROXIES EMAIL_URL CONTACT_EMAIL DEBUG ACCESS_LOG NEW_PACKS_PER_HOUR "
    "NEW_RESULTS_PER_HOUR NEW_ALBUMS_PER_HOUR SIGNUPS_PER_HOUR MAX_ALBUMS ALLOWED_HOSTS SIGNUPS_OPEN INSTANT_TOWERS "
    "SITE_NAME OPERATOR_NAME"
)
# Browsers trust plain HTTP on localhost as they do HTTPS. Tests send this name to loopback to be rid of that trust.
SCHOOL_HOST = "school.test"
UNSET = dict.fromkeys(_SETTINGS.split(), "")


def free_port() -> int:
    """It is below those that Linux gives to clients, one of which could take it while its server is stopped."""
    while True:
        port = 12_000 + secrets.randbelow(20_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def children_of(pid: int) -> list[int]:
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def wait_until(ready: Callable[[], object], seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(ConnectionError):
            if ready():
                return
        time.sleep(0.02)
    raise TimeoutError(f"not ready after {seconds} s")


class Site:
    def __init__(self, folder: Path, program: Sequence[str] = MANAGE, **settings: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.data, self.program, self.port = folder, folder / "data", program, 0
        self.environment = (
            os.environ | UNSET | {"DATA_DIR": str(self.data), "DJANGO_SETTINGS_MODULE": "config.settings"}
        )
        self.environment |= settings
        self.listener: socket.socket | None = None  # handed to `serve` as systemd would
        self.process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self if self.process else self.start()

    def __exit__(self, *error: object) -> None:
        self.stop(signal.SIGKILL)

    @property
    def root(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text()

    def copy_static_from(self, other: "Site") -> None:
        """Saves collecting them again."""
        shutil.copytree(other.data / "static", self.data / "static")

    def copy_data_from(self, other: "Site") -> Self:
        """A stopped site's data folder, which saves migrating and collecting the static files again."""
        shutil.copytree(other.data, self.data)
        return self

    def player(self) -> RemotePlayer:
        return RemotePlayer(self.root)

    def run(self, *arguments: str | Path, check: bool = True) -> subprocess.CompletedProcess[str]:
        command = [*self.program, *map(str, arguments)]
        done = subprocess.run(
            command, env=self.environment, cwd=self.folder, capture_output=True, text=True, timeout=900
        )
        if check and done.returncode:
            raise RuntimeError(f"{arguments} failed: {done.stdout}{done.stderr}")
        return done

    def ask(self, code: str) -> str:
        """What this Python prints, run with the site's models at hand."""
        return self.run("shell", "--verbosity=0", "--command", code).stdout.strip()

    def launch(self, workers: int = 2, options: Sequence[str] = ()) -> Self:
        command = [*self.program, "serve", f"--bind=127.0.0.1:{self.port}", f"--workers={workers}", *options]
        if self.listener:
            command = ["sh", "-c", 'LISTEN_PID=$$ LISTEN_FDS=1 exec "$@" 3<&0 </dev/null', "sh", *command]
        return self.spawn(command)

    def spawn(self, command: Sequence[str]) -> Self:
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                command,
                env=self.environment,
                cwd=self.folder,
                stdin=self.listener.fileno() if self.listener else None,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    def ready(self) -> Self:
        def announced() -> bool:
            if self.process is None or self.process.poll() is not None:
                raise RuntimeError(f"serve stopped: {self.log}")
            if found := re.search(r"is at http://127.0.0.1:(\d+)/", self.log):
                self.port = int(found[1])
            return bool(found)

        wait_until(announced)
        wait_until(lambda: self.player().open("/healthz").status == 200)
        return self

    def start(self, workers: int = 2) -> Self:
        return self.launch(workers).ready()

    def stop(self, how: signal.Signals = signal.SIGTERM) -> None:
        """SIGKILL goes to the workers too, as a power cut would."""
        if self.process:
            with suppress(ProcessLookupError):
                (os.killpg if how == signal.SIGKILL else os.kill)(self.process.pid, how)
            self.process.wait(60)
            self.process = None

    def workers(self) -> list[int]:
        assert self.process
        return children_of(self.process.pid)

    @contextmanager
    def disk_full(self) -> Iterator[None]:
        """No worker may write a byte to any file. Unlike a lock, this makes a write fail at once."""

        def limit(size: int) -> None:
            for worker in self.workers():
                resource.prlimit(worker, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

        limit(0)
        try:
            yield
        finally:
            limit(resource.RLIM_INFINITY)
