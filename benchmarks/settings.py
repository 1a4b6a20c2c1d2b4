import os

from config.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"

if _mode := os.environ.get("JOURNAL_MODE"):  # so that `journals` can compare the two on one library
    DATABASES["default"]["OPTIONS"]["init_command"] = f"PRAGMA synchronous=FULL; PRAGMA journal_mode={_mode}"  # noqa: F405
