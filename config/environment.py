"""Reading the operator's settings. Every refusal names the setting and what to set it to."""

import os
import re
from contextlib import suppress
from importlib.util import find_spec
from io import StringIO
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import parse_stream

from core.decoding import NotTextError, read_text

_FALSE_STRINGS = ("0", "false", "no", "off")


class Env(environ.Env):  # type: ignore[misc]
    """A blank setting is unset, a mistyped one is refused, and a `$` is a character and never a reference."""

    def get_value(self, var: str, cast: Any = None, default: Any = None, parse_default: bool = False) -> Any:
        value = self.ENVIRON.get(var, "").strip()
        if not value:
            return default
        if cast is bool and value.lower() not in (*self.BOOLEAN_TRUE_STRINGS, *_FALSE_STRINGS):
            raise ImproperlyConfigured(f"{var} is “{value}”; set it to true or false")
        if cast is int and not re.fullmatch("[0-9]{1,9}", value):
            raise ImproperlyConfigured(f"{var} is “{value}”; set it to a whole number, such as {default}")
        return self.parse_value(value, cast)


def load_env_file(file: Path) -> None:
    """The environment wins over the file, and a later line over an earlier one."""
    if not os.path.isfile(file):  # noqa: PTH113 (pathlib raises in a folder that this user may not enter)
        return
    try:
        # `load_dotenv` would skip a line that it cannot read, and the site would start without that setting.
        lines = list(parse_stream(StringIO(read_text(file.read_bytes()))))
    except (OSError, NotTextError) as error:
        raise ImproperlyConfigured(f"{file} cannot be read: {error}") from None
    values = {}
    for line in lines:
        if line.key and line.key.isidentifier() and line.value is not None and "\n" not in line.value:
            values[line.key] = line.value
        elif line.key or line.error:
            text = line.original.string
            # The parser counts the blank lines above a setting as part of it.
            number = line.original.line + (text.count("\n") - text.lstrip().count("\n"))
            raise ImproperlyConfigured(
                f"{file}:{number}: write each setting as NAME=value on one line, and close its quotes"
            )
    for name, value in values.items():
        os.environ.setdefault(name, value)


def site_url(env: Env) -> str:
    given: str = env.str("SITE_URL", default="").rstrip("/")
    if given and not _is_site_root(given.lower()):
        raise ImproperlyConfigured(
            f"SITE_URL is “{given}”; set it to an address with no path, such as https://example.org"
        )
    return given.lower()


def database(env: Env, data_dir: Path) -> dict[str, Any]:
    url = env.str("DATABASE_URL", default="")
    if not url:
        return _sqlite({"NAME": str(data_dir / "lamplighter.sqlite3")})
    with suppress(ValueError):
        if url.startswith("sqlite://"):
            return _sqlite(env.db_url("DATABASE_URL"))
        if url.startswith(("postgres://", "postgresql://")):
            return _postgresql(env.db_url("DATABASE_URL"))
    raise ImproperlyConfigured(
        "DATABASE_URL cannot be read; write it as postgres://user:password@host:5432/name, or unset it for SQLite"
    )


def email(env: Env) -> dict[str, Any]:
    if not env.str("EMAIL_URL", default=""):
        return {}
    try:
        return dict(env.email_url("EMAIL_URL"))
    except (ValueError, ImproperlyConfigured):
        raise ImproperlyConfigured("EMAIL_URL cannot be read; write it as smtp+tls://user:password@host:587") from None


def _is_site_root(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_host = bool(parts.hostname) and parts.port != 0 and "@" not in url
    except ValueError:
        return False
    return has_host and url in (f"http://{parts.netloc}", f"https://{parts.netloc}")


def _sqlite(given: dict[str, Any]) -> dict[str, Any]:
    # A transaction that takes the write lock at its start can wait for it; one that upgrades later fails at once.
    options = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
    return {**given, "ENGINE": "django.db.backends.sqlite3", "CONN_MAX_AGE": None, "OPTIONS": options}


def _postgresql(given: dict[str, Any]) -> dict[str, Any]:
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise ImproperlyConfigured(
            "DATABASE_URL names PostgreSQL; install its driver with the lamplighter[postgres] extra"
        )
    # The pool gives up soon and starts afresh on the next request, so the site is back as soon as the database is.
    pool = {"min_size": 1, "max_size": 4, "timeout": 4, "reconnect_timeout": 1}
    options = {"pool": pool, "connect_timeout": 3, "options": "-c lock_timeout=10s", **given.get("OPTIONS", {})}
    return {**given, "CONN_HEALTH_CHECKS": True, "OPTIONS": options}
