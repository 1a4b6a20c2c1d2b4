import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core import checks
from django.core.management import BaseCommand, CommandError
from django.db import connection

from core.operations import backups, pg_backups, postgresql, startup
from core.operations.checks import check_key_length
from core.operations.server import Server, address_of, listen, socket_from_systemd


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
        with startup.site_lock(exclusive=False):
            self._prepare(new_key)
            self._announce(*address_of(listener))
            Server(listener, workers, upkeep).run()

    def _prepare(self, new_key: bool) -> None:
        startup.check_connection()
        if connection.vendor == "postgresql" and not postgresql.mark_in_use():
            raise CommandError("A restore is running.")
        self._check()
        startup.check_site_is_not_lost()
        if not new_key:
            startup.check_key_before_upgrade()
        if message := startup.migrate(backups.copy_before_upgrade):
            self.stdout.write(message)
        if message := startup.check_key(replace=new_key):
            self.stdout.write(message)
        startup.collect_static()

    def _check(self) -> None:
        for found in (*checks.run_checks(), *check_key_length()):
            if found.is_serious():
                raise CommandError(f"{found.msg} {found.hint or ''}")
            self.stdout.write(f"Warning: {found.msg} {found.hint or ''}")
        if connection.vendor == "postgresql" and (problem := pg_backups.client_problem()):
            self.stdout.write(f"Warning: every backup will fail. {problem}")
        if settings.HTTPS and not settings.TRUSTED_PROXIES:
            self.stdout.write(
                "Warning: behind a proxy, all visitors share one rate limit until you set TRUSTED_PROXIES=1."
            )

    def _announce(self, host: str, port: int) -> None:
        if host in ("0.0.0.0", "[::]"):
            host = "localhost"
            if not settings.SITE_URL and not settings.MORE_HOSTS:
                self.stdout.write("Other computers are turned away until SITE_URL or ALLOWED_HOSTS names the site.")
        settings.ALLOWED_HOSTS.append(host)
        public = f", for {settings.SITE_URL}" if settings.SITE_URL else ""
        self.stdout.write(f"Lamplighter is at http://{host}:{port}/{public} (Ctrl-C stops it)")
        self.stdout.flush()
