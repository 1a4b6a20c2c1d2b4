"""Brings the catalogs in locale/ up to date with the source, and compiles them. It needs GNU gettext."""

import os
import re
import subprocess
import sys
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# What a new site's database is filled from. See `translate_stored`.
STORED = ("towers/campaigns/*.toml", "towers/packs/starters/*.toml", "albums/gallery/*.toml", "albums/gallery/*.txt")
_STORED_KEYS = ("title", "name", "story", "idea")
_IGNORED = ("tests", "harness", "benchmarks", "docs", "var", "dist")


def stored_texts(table: object) -> Iterator[str]:
    if isinstance(table, list):
        for each in table:
            yield from stored_texts(each)
    elif isinstance(table, dict):
        for key, value in table.items():
            yield from [value] if key in _STORED_KEYS and value else stored_texts(value)


def texts_in(file: Path) -> Iterable[str]:
    content = file.read_text("utf-8")
    if file.suffix == ".toml":
        return stored_texts(tomllib.loads(content))
    return re.findall("^snapshot (.+)", content, re.MULTILINE)


def extract(root: Path) -> None:
    """xgettext cannot read these files, so their texts are written out as Python for the moment."""
    stand_ins = {file.with_suffix(".stored.py"): file for pattern in STORED for file in root.glob(pattern)}
    try:
        for stand_in, file in stand_ins.items():
            stand_in.write_text("".join(f"pgettext('stored', {text!r})\n" for text in texts_in(file)), "utf-8")
        _django(root, "makemessages", "--all", "--no-obsolete", "--no-wrap", "--add-location=file")
    finally:
        for stand_in in stand_ins:
            stand_in.unlink(missing_ok=True)


def _django(root: Path, *arguments: str) -> None:
    ignored = [f"--ignore={name}" for name in (".*", *_IGNORED)]
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "config.settings"}
    subprocess.run([sys.executable, "manage.py", *arguments, *ignored], cwd=root, env=environment, check=True)


if __name__ == "__main__":
    extract(ROOT)
    _django(ROOT, "compilemessages")
