import os
from unittest.mock import patch

from config.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"

if _mode := os.environ.get("JOURNAL_MODE"):  # so that `journals` can compare the two on one library
    patch("core.database.sqlite3.base.journal_mode", return_value=_mode).start()
