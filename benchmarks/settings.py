import os

from config.settings import *  # noqa: F403
from core.database.sqlite3 import base

ROOT_URLCONF = "benchmarks.urls"

if _mode := os.environ.get("JOURNAL_MODE"):  # so that `journals` can compare the two on one library
    base.journal_mode = lambda version: _mode
