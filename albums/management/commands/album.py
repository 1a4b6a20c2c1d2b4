import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from albums.language import OVALS, SIDES, AlbumError, Notes
from albums.parser import parse
from albums.rendering import AlbumRenderer, TooHeavyError
from core.files import read_input
from core.text import NotTextError, counted, read_text

_FORMATS: dict[str, Callable[[AlbumRenderer, int], Iterable[str | bytes]]] = {
    "json": lambda renderer, number: renderer.json(),
    "commands": lambda renderer, number: [renderer.commands()],
    "html": lambda renderer, number: renderer.html(),
    "svg": lambda renderer, number: [renderer.svg(number), "\n"],
    "png": lambda renderer, number: [renderer.png(number)],
    "gif": lambda renderer, number: [renderer.gif()],
}


class Command(BaseCommand):
    help = "Check a command file, and convert it. Example: album dog.txt --to png --snapshot 2 --out dog.png"
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a command file, or - for standard input")
        parser.add_argument("--to", choices=_FORMATS, help="the format; without it the file is only checked")
        parser.add_argument("--out", metavar="F", help="the file to write (default: standard output)")
        parser.add_argument("--snapshot", type=int, default=1, metavar="N", help="for svg and png (default: 1)")
        parser.add_argument(
            "--size", type=int, nargs=2, metavar=("W", "H"), help="the canvas (default: as the file says, or 1000 1000)"
        )
        parser.add_argument(
            "--ovals", choices=OVALS, help="what an oval's x y w h mean (default: as the file says, or centre)"
        )

    def handle(
        self, file: str, to: str | None, out: str | None, snapshot: int, size: list[int] | None, **options: Any
    ) -> None:
        if size and not all(side in SIDES for side in size):
            raise CommandError(f"--size takes a width and a height from {SIDES[0]} to {SIDES[-1]}")
        if out and not to:
            raise CommandError("--out needs --to, to say which format to write")
        if to in ("png", "gif") and not out and sys.stdout.isatty():
            raise CommandError(f"a {to} cannot be shown in a terminal; add --out FILE")
        if out and Path(out).exists() and Path(file).exists() and Path(out).samefile(file):
            raise CommandError(f"--out would overwrite {file} itself; choose another name")
        renderer = self._read(file, size, options["ovals"])
        album = renderer.album
        length = counted(len(album), "snapshot")
        if not 1 <= snapshot <= len(album):
            raise CommandError(f"{file} has {length}, so there is no snapshot {snapshot}")
        for notice in album.notices:
            self.stderr.write(f"{file}: note: {notice}", style_func=str)
        try:
            pieces = _FORMATS[to](renderer, snapshot) if to else [f"{renderer.title}: {length}\n"]
        except TooHeavyError as error:
            raise CommandError(f"{file}: {error}") from None
        _write((piece.encode() if isinstance(piece, str) else piece for piece in pieces), out)

    def _read(self, file: str, size: list[int] | None, ovals: str | None) -> AlbumRenderer:
        title = "".join(filter(str.isprintable, Path(file).stem))
        try:
            text = read_text(read_input(file))
            album, notes = parse(text), Notes.read(text)
            ovals = ovals or ("corner" if notes.corners else "centre")
            width, height = size or notes.size
            return AlbumRenderer(album.with_ovals(ovals), title, width, height)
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
