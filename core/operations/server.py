"""gunicorn as this site runs it, and the daily upkeep that a worker can do beside its requests."""

import errno
import gc
import logging
import os
import socket
import sys
import time
from contextlib import suppress
from datetime import timedelta
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import DatabaseError, connection
from django.db.backends.signals import connection_created
from django.urls import get_resolver
from django.utils import timezone
from gunicorn import systemd
from gunicorn.app.base import BaseApplication

from core import clock
from core.models import FAILED_BACKUP, LAST_PRUNE, SiteState
from core.operations import backups, postgresql
from core.operations.data_dir import file_lock

# More threads serve no more requests, and make writes wait for SQLite's lock while its holder waits for the GIL.
THREADS = 4
_LAST_PRUNE_ATTEMPT = "upkeep"
_UPKEEP_SECONDS = 600
_logger = logging.getLogger(__name__)


def listen(bind: str) -> socket.socket:
    """Binds the socket before any slow step, because gunicorn would retry a busy port for five seconds."""
    host, _, port = bind.rpartition(":")
    if not (port.isascii() and port.isdigit() and len(port) < 6 and int(port) < 65536):
        raise CommandError(f"--bind takes HOST:PORT, such as 127.0.0.1:8000, and not “{bind}”.")
    host = host.strip("[]") or "127.0.0.1"
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, int(port)), family=family, backlog=2048)
    except (OSError, UnicodeError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use. Stop what is using it, or pick another with --bind HOST:PORT."
            ) from None
        cause = os.strerror(number) if number > 0 else "no such host"
        raise CommandError(f"Cannot listen on {bind}: {cause}. Give --bind an address of this machine.") from None


def socket_from_systemd() -> socket.socket | None:
    """Returns the socket that systemd passed, if any. It stays open through a restart, so no request is refused."""
    count = systemd.listen_fds()
    if not count:
        return None
    listener = socket.socket(fileno=systemd.SD_LISTEN_FDS_START)
    if count > 1 or listener.family not in (socket.AF_INET, socket.AF_INET6):
        raise CommandError("lamplighter.socket has to name one address, such as ListenStream=127.0.0.1:8000.")
    return listener


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, workers: int, upkeep: bool) -> None:
        self.listener, self.workers, self.upkeep = listener, workers, upkeep
        super().__init__()

    def load_config(self) -> None:
        logs: dict[str, Any] = settings.LOGGING
        access = {"handlers": ["out"] if settings.ACCESS_LOG else [], "level": "INFO", "propagate": False}
        errors = {"handlers": ["out"], "level": "WARNING", "propagate": False}
        loggers = logs["loggers"] | {"gunicorn.error": errors, "gunicorn.access": access}
        options = {
            "bind": f"fd://{self.listener.detach()}",
            "workers": self.workers,
            # Threads, so that an idle connection or a wait for the database does not hold up a whole worker.
            "worker_class": "gthread",
            "threads": THREADS,
            "preload_app": True,
            "graceful_timeout": 20,
            "keepalive": 65,
            "limit_request_line": 8190,
            "control_socket_disable": True,
            # TRUSTED_PROXIES alone decides which forwarding headers count.
            "forwarded_allow_ips": "",
            "access_log_format": "%(m)s %(U)s %(s)s %(M)sms",
            "logconfig_dict": logs | {"loggers": loggers},
            "post_worker_init": self._set_up_worker,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        application = get_internal_wsgi_application()
        get_resolver().url_patterns  # noqa: B018 (imports every view once, for all workers)
        # Neither a connection nor a pool's threads survive a fork.
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()  # type: ignore[attr-defined]
        # The garbage collector then skips these objects, so the workers go on sharing their memory.
        gc.freeze()
        return application

    def _set_up_worker(self, worker: Any) -> None:
        if connection.vendor == "postgresql":
            connection_created.connect(postgresql.set_up_for_requests)
            # The pool keeps this connection, so even a site that nobody has visited is marked as in use.
            with suppress(DatabaseError):
                connection.ensure_connection()
            connection.close()
        if self.upkeep:
            Thread(target=_run_upkeep, name="upkeep", daemon=True).start()


def _run_upkeep() -> None:
    while True:
        for name, task in (("backup", back_up_if_due), ("prune", prune_if_due)):
            try:
                if connection.vendor == "postgresql":
                    postgresql.lift_time_limits()
                task()
            except CommandError as error:
                _logger.error("The daily %s failed. %s", name, error)
            except Exception:
                _logger.exception("The daily %s failed.", name)
        sys.stdout.flush()
        connection.close()
        time.sleep(_UPKEEP_SECONDS)


def back_up_if_due() -> None:
    """The folder itself says whether today's is made, so a restart neither skips nor repeats one."""
    with file_lock(".upkeep"):
        failed = SiteState.time_of(FAILED_BACKUP)
        if not backups.has_todays() and not (failed and timezone.now() - failed < timedelta(hours=1)):
            call_command("backup")


def prune_if_due() -> None:
    """Prunes once a day, in whichever worker asks first. A prune that fails is tried again in the next hour."""
    if SiteState.objects.filter(name=LAST_PRUNE, value__startswith=str(clock.today())).exists():
        return
    hour = f"{timezone.now():%Y-%m-%dT%H}"
    SiteState.objects.get_or_create(name=_LAST_PRUNE_ATTEMPT)
    if SiteState.objects.filter(name=_LAST_PRUNE_ATTEMPT).exclude(value=hour).update(value=hour):
        call_command("prune")
