"""The site's settings, away from any real data. TEST_DATABASE_URL runs the suite on PostgreSQL."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from harness.site import UNSET

_folder = tempfile.mkdtemp(prefix="lamplighter-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
Path(_folder, "static").mkdir()
os.environ |= UNSET | {"DATA_DIR": _folder, "DATABASE_URL": os.environ.get("TEST_DATABASE_URL", "")}

from config.settings import *  # noqa: E402, F403

STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
