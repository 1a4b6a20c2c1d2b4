"""The album command language, with no Django in it."""

from albums.language.album import OVALS, SIDES, Album, AlbumError, Fault
from albums.language.parser import parse
from albums.language.writer import write

__all__ = ["OVALS", "SIDES", "Album", "AlbumError", "Fault", "parse", "write"]
