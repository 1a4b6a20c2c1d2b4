import os
import socket
from argparse import ArgumentParser
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core import checks
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from core.apps import check_key_length
from core.models import KEY_FINGERPRINT, SiteState
from core.operations import postgresql, startup
from core.operations.backups import key_fingerprint
from core.operations.data_dir import file_lock, site_lock
from core.operations.server import Server, listen, socket_from_systemd


class Command(BaseCommand):
    help = "Prepare the data folder and run the site. Example: serve --bind 127.0.0.1:8000 --workers 2"
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--bind",
            default="127.0.0.1:8000",
            metavar="HOST:PORT",
            help="default: %(default)s; a socket from systemd takes its place",
        )
        cores = min(os.cpu_count() or 1, 4)
        parser.add_argument("--workers", type=int, default=cores, metavar="N", help="default: one a core, up to 4")
        parser.add_argument("--new-key", action="store_true", help="accept a changed SECRET_KEY; it signs everyone out")
        parser.add_argument(
            "--upkeep", action="store_true", help="back up and prune once a day, where there is no cron"
        )

    def handle(self, bind: str, workers: int, new_key: bool, upkeep: bool, **options: Any) -> None:
        if not 1 <= workers <= 256:
            raise CommandError("--workers takes a number from 1 to 256.")
        listener = socket_from_systemd() or listen(bind)
        with site_lock(exclusive=False):
            startup.check_connection()
            if connection.vendor == "postgresql" and not postgresql.mark_in_use():
                raise CommandError("A restore is running.")
            self._check_settings()
            self._prepare_database(new_key)
            _collect_static()
            self._announce(listener)
            Server(listener, workers, upkeep).run()

    def _check_settings(self) -> None:
        for found in (*checks.run_checks(), *check_key_length()):
            if found.is_serious():
                raise CommandError(f"{found.msg} {found.hint or ''}")
            self.stdout.write(f"Warning: {found.msg} {found.hint or ''}")
        if connection.vendor == "postgresql" and (problem := postgresql.client_problem()):
            self.stdout.write(f"Warning: every backup will fail. {problem}")
        if settings.HTTPS and not settings.TRUSTED_PROXIES:
            self.stdout.write(
                "Warning: behind a proxy, all visitors share one rate limit until you set TRUSTED_PROXIES=1."
            )

    def _prepare_database(self, new_key: bool) -> None:
        startup.check_site_is_not_lost()
        # Servers that share a database but not a key would sign each other's players out.
        may_change_key = new_key or connection.vendor == "sqlite"
        # A server that is going to be refused must not first migrate the database under the others.
        if not may_change_key and SiteState._meta.db_table in connection.introspection.table_names():
            self._check_key(may_change_key)
        if message := startup.migrate(keep_copy=True):
            self.stdout.write(message)
        self._check_key(may_change_key)

    def _check_key(self, may_change: bool) -> None:
        state, _ = SiteState.objects.get_or_create(name=KEY_FINGERPRINT, defaults={"value": key_fingerprint()})
        if state.value == key_fingerprint():
            return
        if not may_change:
            raise CommandError(
                "This database is used with another SECRET_KEY. Give every server the same SECRET_KEY "
                "(a generated one is in DATA_DIR/secret_key), or start once with --new-key to sign everyone out."
            )
        SiteState.objects.filter(name=KEY_FINGERPRINT).update(value=key_fingerprint())
        self.stdout.write(
            "Warning: the secret key has changed since the last start, so every account has to sign in again."
        )

    def _announce(self, listener: socket.socket) -> None:
        host, port = listener.getsockname()[:2]
        if host in ("0.0.0.0", "::"):
            host = "localhost"
            if not settings.SITE_URL and not settings.MORE_HOSTS:
                self.stdout.write("Other computers are turned away until SITE_URL or ALLOWED_HOSTS names the site.")
        elif ":" in host:
            host = f"[{host}]"
        settings.ALLOWED_HOSTS.append(host)
        public = f", for {settings.SITE_URL}" if settings.SITE_URL else ""
        self.stdout.write(f"{settings.SITE_NAME} is at http://{host}:{port}/{public} (Ctrl-C stops it)")
        self.stdout.flush()


def _collect_static() -> None:
    """Runs `collectstatic` only if a source file has changed, because compressing them takes seconds."""
    sources = (storage.path(name) for finder in finders.get_finders() for name, storage in finder.list([]))
    digest = sha256(b"".join(Path(source).read_bytes() for source in sorted(sources))).hexdigest()
    digest_file = settings.STATIC_ROOT / ".collected"
    with file_lock():
        if not digest_file.exists() or digest_file.read_text() != digest:
            call_command("collectstatic", interactive=False, verbosity=0)
            digest_file.write_text(digest)
