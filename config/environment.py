"""Reading the operator's settings. Every refusal names the setting and what to set it to."""

import os
import re
import sqlite3
import unicodedata
from contextlib import suppress
from importlib.util import find_spec
from io import StringIO
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port
from dotenv import dotenv_values
from dotenv.parser import parse_stream

from core.text import NotTextError, read_text

_FALSE_STRINGS = ("0", "false", "no", "off")
_STARTTLS_PORT, _SSL_PORT = 587, 465


class Env(environ.Env):  # type: ignore[misc]
    """A blank setting is unset, a mistyped one is refused, and a `$` is a character and never a reference."""

    def get_value(self, var: str, cast: Any = None, default: Any = None, parse_default: bool = False) -> Any:
        value = self.ENVIRON.get(var, "")
        value = (_as_in_env_file(var, value) if self.ENVIRON.get("RAW_ENV_FILE") else value).strip()
        if not value:
            return default
        if cast is bool and value.lower() not in (*self.BOOLEAN_TRUE_STRINGS, *_FALSE_STRINGS):
            raise ImproperlyConfigured(f"{var} is “{value}”; set it to true or false")
        if cast is int and not re.fullmatch("[0-9]{1,9}", value):
            raise ImproperlyConfigured(f"{var} is “{value}”; set it to a whole number, such as {default}")
        return self.parse_value(value, cast)


def _as_in_env_file(name: str, raw: str) -> str:
    """Takes off the quotes and comment that compose.yaml passes on, so that .env has one format everywhere."""
    value = dotenv_values(stream=StringIO(f"{name}={raw}"), interpolate=False).get(name)
    if value is None:
        raise ImproperlyConfigured(f"{name} cannot be read; write it as NAME=value on one line, and close its quotes")
    return value


def load_env_file(file: Path) -> None:
    """Copies the file's settings into the environment. Those already there win, and so does a later line."""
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


def display_name(env: Env, setting: str, longest: int) -> str:
    """On one line, because it goes into the subjects of mail."""
    given = unicodedata.normalize("NFC", " ".join(env.str(setting, default="").split()))
    if len(given) > longest:
        raise ImproperlyConfigured(f"{setting} has {len(given)} characters; shorten it to {longest}")
    return given


def site_url(env: Env) -> str:
    """The site's address as a browser sends it for an origin: in ASCII, and without the usual port."""
    given: str = env.str("SITE_URL", default="").rstrip("/")
    if not given:
        return ""
    if not _is_site_root(given.lower()):
        raise ImproperlyConfigured(
            f"SITE_URL is “{given}”; set it to an address with no path, such as https://example.org"
        )
    scheme, _, place = given.lower().partition("://")
    name, colon, port = place.removesuffix(":443" if scheme == "https" else ":80").partition(":")
    return f"{scheme}://{_ascii_name(name, 'SITE_URL')}{colon}{port}"


def more_hosts(env: Env) -> list[str]:
    hosts = []
    for given in env.str("ALLOWED_HOSTS", default="").replace(",", " ").split():
        host = _ascii_name(given.lower(), "ALLOWED_HOSTS")
        if host != "*" and split_domain_port(host) != (host, ""):
            raise ImproperlyConfigured(
                f"ALLOWED_HOSTS holds “{given}”; list names alone, with no https:// or port, such as "
                "www.example.org,192.0.2.7. A name that begins with a dot stands for its subdomains too"
            )
        hosts.append(host)
    return hosts


def _is_site_root(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_host = bool(parts.hostname) and parts.port != 0 and "@" not in url
    except ValueError:
        return False
    return has_host and url in (f"http://{parts.netloc}", f"https://{parts.netloc}")


def _ascii_name(name: str, setting: str) -> str:
    """Encodes a host name as a browser sends it, so bücher.example becomes xn--bcher-kva.example."""
    if name.isascii():
        return name
    with suppress(UnicodeError):
        encoded = name.encode("idna")
        # Python and browsers encode a few letters, such as ß, differently. Those do not come back as they were.
        if encoded.decode("idna") == unicodedata.normalize("NFC", name):
            return encoded.decode()
    raise ImproperlyConfigured(f"{setting} holds “{name}”; write that name in its ASCII form, which begins with xn--")


def database(env: Env, data_dir: Path) -> dict[str, Any]:
    url = env.str("DATABASE_URL", default="")
    if not url:
        return _sqlite({"NAME": str(data_dir / "lamplighter.sqlite3")})
    with suppress(ValueError):
        if url.startswith("sqlite://"):
            return _sqlite(env.db_url("DATABASE_URL"))
        if url.startswith(("postgres://", "postgresql://")):
            _check_password_is_encoded(url.replace("#", "%23"), "DATABASE_URL")  # django-environ does so too
            return _postgresql(env.db_url("DATABASE_URL"))
    raise ImproperlyConfigured(
        "DATABASE_URL cannot be read; write it as postgres://user:password@host:5432/name, or unset it for SQLite"
    )


def _sqlite(given: dict[str, Any]) -> dict[str, Any]:
    options = {
        # A transaction that takes the write lock at its start can wait for it; one that upgrades later fails at once.
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
        "init_command": f"PRAGMA synchronous=FULL; PRAGMA journal_mode={journal_mode(sqlite3.sqlite_version_info)}",
    }
    return given | {"ENGINE": "django.db.backends.sqlite3", "CONN_MAX_AGE": None, "OPTIONS": options}


def journal_mode(version: tuple[int, int, int]) -> str:
    """WAL only where its reset bug is fixed, because that can lose commits: https://sqlite.org/wal.html."""
    is_fixed = version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)
    return "WAL" if is_fixed else "TRUNCATE"


def _postgresql(given: dict[str, Any]) -> dict[str, Any]:
    """`serve` adds limits on locks and statements, which would cut a migration short if they were set here."""
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise ImproperlyConfigured(
            "DATABASE_URL names PostgreSQL; install its driver with the lamplighter[postgres] extra"
        )
    options = {
        # The pool leaves trying again to the next request, so the site is back as soon as the database is.
        "pool": {"min_size": 1, "max_size": 4, "timeout": 5, "reconnect_timeout": 0},
        "connect_timeout": 2,
        # These notice a machine that has gone silent, while a query is being sent and while its answer is awaited.
        "tcp_user_timeout": 10_000,
        "keepalives_idle": 5,
        "keepalives_interval": 1,
    }
    return given | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options | given.get("OPTIONS", {})}


def email(env: Env) -> dict[str, Any]:
    url = env.str("EMAIL_URL", default="")
    if not url:
        return {}
    if url.startswith("smtp"):
        _check_password_is_encoded(url, "EMAIL_URL")
    try:
        mail = dict(env.email_url("EMAIL_URL"))
    except (ValueError, ImproperlyConfigured):
        raise ImproperlyConfigured("EMAIL_URL cannot be read; write it as smtp+tls://user:password@host:587") from None
    # django-environ takes smtps for STARTTLS, which is right only on the ports that begin in plain text.
    if url.startswith("smtps:") and mail["EMAIL_PORT"] not in (25, _STARTTLS_PORT, 2525, 2587):
        mail |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    if mail.get("EMAIL_USE_SSL"):
        mail["EMAIL_PORT"] = mail["EMAIL_PORT"] or _SSL_PORT
    elif mail.get("EMAIL_USE_TLS"):
        mail["EMAIL_PORT"] = mail["EMAIL_PORT"] or _STARTTLS_PORT
    elif mail["EMAIL_HOST_PASSWORD"] and not _is_loopback(mail["EMAIL_HOST"]):
        mail["EMAIL_USE_TLS"] = True  # a server that offers no STARTTLS then never gets the password
    return mail


def _is_loopback(host: str | None) -> bool:
    with suppress(ValueError):
        return ip_address(host or "").is_loopback
    return host == "localhost"


def _check_password_is_encoded(url: str, setting: str) -> None:
    """A bare / ? or # ends the host's part of an address, and leaves the password's @ behind it."""
    if re.match(r"[^/]+//[^/?#]*:[^/?#]*(/[^?]*@|#.*@|\?[^=]*@)", url):
        raise ImproperlyConfigured(
            f"{setting} has a / ? or # in its password; percent-encode the password: write those as %2F, %3F and %23"
        )
