"""Reading the operator's settings. Every refusal names the setting and the mend."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy
from platformdirs import user_data_path

from core.decoding import NotTextError, read_text
from core.files import kept_secret

ROOT = Path(__file__).resolve().parent.parent
# A wheel carries templates and static files inside this package.
_PACKED = ROOT / "config" / "assets"
ASSETS = _PACKED if _PACKED.is_dir() else ROOT
IN_CHECKOUT = ASSETS == ROOT

_SWITCH = (
    {"": False} | dict.fromkeys(("0", "false", "no", "off"), False) | dict.fromkeys(("1", "true", "yes", "on"), True)
)


def read_env_file() -> None:
    """The environment wins over the file."""
    file = (ROOT if IN_CHECKOUT else Path.cwd()) / ".env"
    try:
        lines = read_text(file.read_bytes()).split("\n") if os.path.isfile(file) else []  # noqa: PTH113 (never raises)
    except (OSError, NotTextError) as error:
        raise ImproperlyConfigured(f"{file} cannot be read: {error}") from None
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line.startswith("#"):
            continue
        name, equals, value = (part.strip() for part in line.removeprefix("export ").partition("="))
        if not equals or not name.isidentifier():
            raise ImproperlyConfigured(f"{file}:{number}: write each setting as NAME=value")
        quoted = value[:1] in ("'", '"') and value.count(value[0]) > 1
        os.environ.setdefault(name, value[1 : value.rindex(value[0])] if quoted else value.split(" #")[0].strip())


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def number(name: str, default: int) -> int:
    value = text(name) or str(default)
    if not (value.isascii() and value.isdigit() and len(value) < 10):
        raise ImproperlyConfigured(f"{name} is “{value}”; set it to a whole number, such as {default}")
    return int(value)


def switch(name: str) -> bool:
    if text(name).lower() not in _SWITCH:
        raise ImproperlyConfigured(f"{name} is “{text(name)}”; set it to true or false")
    return _SWITCH[text(name).lower()]


def data_dir() -> Path:
    default = ROOT / "var" if IN_CHECKOUT else user_data_path("lamplighter")
    return Path(text("DATA_DIR") or default).expanduser().absolute()


def secret_key(file: Path) -> str:
    """Lazy, so that a command which signs nothing creates no file."""
    return text("SECRET_KEY") or lazy(kept_secret, str)(file)


def site_url() -> str:
    value = text("SITE_URL").rstrip("/")
    try:
        parts = urlsplit(value)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and "@" not in value
        if not value or (sound and value.lower() == f"{parts.scheme}://{parts.netloc}".lower()):
            return value.lower()
    except ValueError:
        pass
    raise ImproperlyConfigured(f"SITE_URL is “{value}”; set it to an address with no path, such as https://example.org")


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    scheme = url.partition("://")[0]
    try:
        if url and scheme not in ("sqlite", "postgres", "postgresql"):
            raise ValueError(scheme)
        given: dict[str, Any] = environ.Env.db_url_config(url) if url else {"NAME": str(folder / "lamplighter.sqlite3")}
    except ValueError:
        raise ImproperlyConfigured(
            "DATABASE_URL cannot be read; write it as postgres://user:password@host:5432/name, or unset it for SQLite"
        ) from None
    return _postgresql(given) if scheme.startswith("postgres") else _sqlite(given)


def email() -> dict[str, Any]:
    url = text("EMAIL_URL")
    try:
        return dict(environ.Env.email_url_config(url)) if url else {}
    except (ValueError, ImproperlyConfigured):
        raise ImproperlyConfigured("EMAIL_URL cannot be read; write it as smtp+tls://user:password@host:587") from None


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
