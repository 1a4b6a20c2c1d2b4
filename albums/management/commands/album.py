import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from albums.formats.limits import TooHeavyError
from albums.formats.renderer import AlbumRenderer
from albums.language import OVALS, SIDES, Album, AlbumError, parse, write
from albums.language.album import DEFAULT_SIDE, declares_corners
from core.decoding import NotTextError, read_text
from core.operations.input_files import read_input
from core.text import counted

_FORMATS: dict[str, Callable[[AlbumRenderer, int], Iterable[str | bytes]]] = {
    "json": lambda album, number: album.json(),
    "commands": lambda album, number: [write(album.album.snapshots)],
    "html": lambda album, number: album.html(),
    "svg": lambda album, number: [album.svg(number), "\n"],
    "png": lambda album, number: [album.png(number)],
    "gif": lambda album, number: [album.gif()],
}


class Command(BaseCommand):
    help = "Check a command file, and convert it. Example: album dog.txt --to png --snapshot 2 --out dog.png"
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a command file, or - for standard input")
        parser.add_argument("--to", choices=_FORMATS, help="the format; without it the file is only checked")
        parser.add_argument("--out", metavar="F", help="the file to write (default: standard output)")
        parser.add_argument("--snapshot", type=int, default=1, metavar="N", help="for svg and png (default: 1)")
        parser.add_argument("--size", type=int, nargs=2, default=[DEFAULT_SIDE] * 2, metavar=("W", "H"))
        parser.add_argument("--ovals", choices=OVALS, help="what an oval's x y w h mean (default: centre)")

    def handle(
        self, file: str, to: str | None, out: str | None, snapshot: int, size: list[int], **options: Any
    ) -> None:
        if not all(side in SIDES for side in size):
            raise CommandError(f"--size takes a width and a height from {SIDES[0]} to {SIDES[-1]}")
        if out and not to:
            raise CommandError("--out needs --to, to say which format to write")
        if to in ("png", "gif") and not out and sys.stdout.isatty():
            raise CommandError(f"a {to} cannot be shown in a terminal; add --out FILE")
        if out and Path(out).exists() and Path(file).exists() and Path(out).samefile(file):
            raise CommandError(f"--out would overwrite {file} itself; choose another name")
        album = self._read(file, options["ovals"])
        length = counted(len(album.snapshots), "snapshot")
        if not 1 <= snapshot <= len(album.snapshots):
            raise CommandError(f"{file} has {length}, so there is no snapshot {snapshot}")
        for notice in album.notices:
            self.stderr.write(f"{file}: note: {notice}", style_func=str)
        title = "".join(filter(str.isprintable, Path(file).stem))
        try:
            pieces = (
                _FORMATS[to](AlbumRenderer(album, title, size[0], size[1]), snapshot)
                if to
                else [f"{title}: {length}\n"]
            )
        except TooHeavyError as error:
            raise CommandError(f"{file}: {error}") from None
        _write((piece.encode() if isinstance(piece, str) else piece for piece in pieces), out)

    def _read(self, file: str, ovals: str | None) -> Album:
        try:
            text = read_text(read_input(file))
            corners = ovals == "corner" if ovals else declares_corners(text)
            return parse(text).with_corner_ovals() if corners else parse(text)
        except NotTextError as error:
            self.stderr.write(f"{file}: {error}")
        except AlbumError as error:
            for fault in error.faults:
                self.stderr.write(
                    f"{file}:{fault.line}: {fault.cause}: {fault.text}" if fault.line else f"{file}: {fault.cause}"
                )
            if error.more:
                self.stderr.write(f"{file}: stopped after {len(error.faults)} faulty lines")
        raise SystemExit(1)


def _write(pieces: Iterable[bytes], out: str | None) -> None:
    if out in (None, "-"):
        sys.stdout.buffer.writelines(pieces)
        return
    try:
        with Path(str(out)).open("wb") as file:
            file.writelines(pieces)
    except OSError as error:
        raise CommandError(f"{out}: {error.strerror}") from None
