"""Debian's PostgreSQL in a temporary folder. `python -m harness.postgres make test` runs a command against it."""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Self

from harness.site import Site, free_port

PROGRAMS = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)
USER = "postgres" if os.getuid() == 0 else None  # it refuses to run as root


class Postgres:
    def __enter__(self) -> Self:
        self.folder, self.port, self._numbers = Path(tempfile.mkdtemp(prefix="lamplighter-pg-")), free_port(), count()
        if USER:
            shutil.chown(self.folder, USER)
        self._run(
            "initdb", "-D", "data", "--username=lamp", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    def start(self) -> None:
        # Without fsync only a crash of the machine loses data, and not one of PostgreSQL.
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1 -c fsync=off -c full_page_writes=off"
        self._run("pg_ctl", "-D", "data", "--log=log", "--wait", "-o", options, "start")

    def stop(self) -> None:
        self._run("pg_ctl", "-D", "data", "--wait", "--mode=immediate", "stop")

    def new_database(self, migrated: bool = False) -> str:
        """The URL of a database that is empty, or as `migrate` leaves it."""
        name = f"site{next(self._numbers)}"
        template = self._migrated_template if migrated else "template1"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "lamp", "--template", template, name)
        return f"postgres://lamp@127.0.0.1:{self.port}/{name}"

    @cached_property
    def _migrated_template(self) -> str:
        url = self.new_database()
        Site(self.folder / "template", DATABASE_URL=url).run("migrate")
        return url.rpartition("/")[2]

    def _run(self, program: str, *arguments: str) -> None:
        assert PROGRAMS, "PostgreSQL is not installed"
        subprocess.run(
            [PROGRAMS / program, *arguments], cwd=self.folder, user=USER, check=True, stdout=subprocess.DEVNULL
        )


if __name__ == "__main__":
    with Postgres() as server:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"TEST_DATABASE_URL": server.new_database()})
    sys.exit(status)
