"""gunicorn, set up for this site."""

import errno
import gc
import os
import socket
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection, connections
from django.urls import get_resolver
from gunicorn import systemd
from gunicorn.app.base import BaseApplication

from core.operations.upkeep import start_threads

# More threads serve no more requests, and make writes wait for SQLite's lock while its holder waits for the GIL.
THREADS = 4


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


def address_of(listener: socket.socket) -> tuple[str, int]:
    host, port = listener.getsockname()[:2]
    return (f"[{host}]" if ":" in host else host), port


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, workers: int, upkeep: bool) -> None:
        logs: dict[str, Any] = settings.LOGGING
        access = {"handlers": ["out"] if settings.ACCESS_LOG else [], "level": "INFO", "propagate": False}
        errors = {"handlers": ["out"], "level": "WARNING", "propagate": False}
        loggers = logs["loggers"] | {"gunicorn.error": errors, "gunicorn.access": access}
        self.options = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            # Threads, so that an idle connection or a wait for the database never holds up a whole worker.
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
            "post_worker_init": lambda worker: start_threads(upkeep),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        application = get_internal_wsgi_application()
        get_resolver().url_patterns  # noqa: B018 (imports every view once, for all workers)
        # Neither a connection nor a pool's threads survive a fork.
        connections.close_all()
        if connection.vendor == "postgresql":
            connection.close_pool()  # type: ignore[attr-defined]
        # The garbage collector then skips these objects, so the workers go on sharing their memory.
        gc.freeze()
        return application
