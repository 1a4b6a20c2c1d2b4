"""Importing this module creates no file. docs/operating.md lists what an operator may set."""

from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF
from django.utils.functional import lazy
from django.utils.text import slugify
from platformdirs import user_data_path

from config import environment
from core.files import read_or_create_secret

django_stubs_ext.monkeypatch()

BASE_DIR = Path(__file__).resolve().parent.parent
# A wheel carries templates, static files and translations inside this package.
_INSTALLED = (BASE_DIR / "config" / "assets").is_dir()
ASSETS_DIR = BASE_DIR / "config" / "assets" if _INSTALLED else BASE_DIR

environment.load_env_file((Path.cwd() if _INSTALLED else BASE_DIR) / ".env")
env = environment.Env()

DEBUG = env.bool("DEBUG", default=False)
_default_data_dir = user_data_path("lamplighter") if _INSTALLED else BASE_DIR / "var"
DATA_DIR = Path(env.str("DATA_DIR", default=_default_data_dir)).expanduser().absolute()
DATABASES = {"default": environment.database(env, DATA_DIR)}
SITE_NAME = environment.display_name(env, "SITE_NAME", longest=40) or "Lamplighter"
OPERATOR_NAME = environment.display_name(env, "OPERATOR_NAME", longest=120)
SITE_URL = environment.site_url(env)
TRUSTED_PROXIES = env.int("TRUSTED_PROXIES", default=0)
CONTACT_EMAIL = env.str("CONTACT_EMAIL", default="")
NEW_RESULTS_PER_HOUR = env.int("NEW_RESULTS_PER_HOUR", default=2000)
NEW_ALBUMS_PER_HOUR = env.int("NEW_ALBUMS_PER_HOUR", default=120)
NEW_PACKS_PER_HOUR = env.int("NEW_PACKS_PER_HOUR", default=120)
SIGNUPS_PER_HOUR = env.int("SIGNUPS_PER_HOUR", default=100)
SIGNUPS_OPEN = env.bool("SIGNUPS_OPEN", default=True)
INSTANT_TOWERS = env.bool("INSTANT_TOWERS", default=True)
MAX_ALBUMS = env.int("MAX_ALBUMS", default=5000)
ACCESS_LOG = env.bool("ACCESS_LOG", default=False)

KEY_FILE = DATA_DIR / "secret_key"
KEY_IS_GENERATED = not env.str("SECRET_KEY", default="")
# Lazy, so that a command which signs nothing creates no file.
SECRET_KEY = env.str("SECRET_KEY", default=lazy(read_or_create_secret, str)(KEY_FILE))

MORE_HOSTS = environment.more_hosts(env)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *MORE_HOSTS]
_host = urlsplit(SITE_URL).hostname
if _host:
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)

_email = environment.email(env)
vars().update(_email)
SENDS_MAIL = bool(_email)
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = CONTACT_EMAIL or f"{slugify(SITE_NAME) or 'puzzles'}@{_host or 'localhost'}"

INSTALLED_APPS = [
    "core",
    "core.guards",
    "core.accounts",
    "core.submissions",
    "core.daily",
    "core.stats",
    "leagues",
    "albums",
    "towers",
    "lanterns",
    "towers.logic",
    "towers.packs",
    "assignments",
    "pages",
    "pages.apps.CuratorAdminConfig",
    "adminsortable2",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "core.guards.middleware.proxy_middleware",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "core.guards.middleware.GZipTextMiddleware",  # static files are compressed once, as they are collected
    "core.guards.middleware.cookie_middleware",  # before anything reads a cookie
    "core.accounts.languages.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "core.guards.middleware.GuardMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "core.accounts.middleware.visitor_middleware",
    "core.accounts.middleware.browser_cache_middleware",
    "core.accounts.languages.ClassLanguageMiddleware",
    "core.accounts.pupils.PupilMiddleware",
]
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en-gb"
LANGUAGES = [("en-gb", "English"), ("de", "Deutsch"), ("es", "Español"), ("pl", "Polski")]
LOCALE_PATHS = [ASSETS_DIR / "locale"]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "core.templatetags",
                "django.templatetags.i18n",
                "django.templatetags.static",
            ],
            "libraries": {"albums": "albums.display", "stencil": "core.play.stencil"},
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "core.accounts.visitor.page_context",
                "core.context_processors.site_names",
            ],
        },
    }
]
# Games lie below assignments, so they are told here where a pupil goes after a puzzle.
NEXT_STEP_FINDER = "assignments.progress.next_step"
FORM_RENDERER = "core.forms.FormRenderer"
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "template_fragments",
        "OPTIONS": {"MAX_ENTRIES": 40},  # the rows of a leaderboard take about 50 KB
    },
    "next_steps": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "next_steps",
        "OPTIONS": {"MAX_ENTRIES": 5000},  # a small one for each account that is in the middle of a puzzle
    },
}
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "config.storage.StaticFilesStorage"},
}

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = "pages:me"
LOGOUT_REDIRECT_URL = "pages:home"
PASSWORD_HASHERS = ["core.accounts.credentials.SmallServerArgon2"]
PASSWORD_RESET_TIMEOUT = 2 * 3600
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
SESSION_ENGINE = "core.accounts.sessions"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 400 * 86400
LANGUAGE_COOKIE_NAME = "language"
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"

DATA_UPLOAD_MAX_MEMORY_SIZE = 512 * 1024
HTTPS = SITE_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 86400 if HTTPS else 0
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "core.accounts.views.auth.csrf_failure"
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
# HSTS for subdomains and preload lists would bind other sites on the operator's domain.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "style-src": [SELF],
        "img-src": [SELF],
        "manifest-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"()": "core.guards.logs.RedactingFormatter"}},
    "handlers": {"out": {"class": "logging.StreamHandler", "stream": "ext://sys.stdout", "formatter": "redacting"}},
    "root": {"handlers": ["out"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        # Strangers send bad hosts and oversized forms all day. Each gets a 400, and none is the operator's fault.
        "django.security": {"level": "CRITICAL"},
    },
}
