"""The albums that come with the site."""

import tomllib
from importlib.resources import files

from albums.models import SavedAlbum
from albums.parser import parse
from core.models import run_once

_FOLDER = files(__name__)


@run_once("seeded gallery")
def load_gallery() -> None:
    index = tomllib.loads((_FOLDER / "index.toml").read_text("utf-8"))
    # The gallery shows the newest first.
    for id, fields in reversed(index.items()):
        text = (_FOLDER / f"{id}.txt").read_text("utf-8")
        SavedAlbum.objects.create(id=id, text=text, snapshots=len(parse(text)), featured=True, **fields)
