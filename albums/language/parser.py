"""Command text into an album."""

import re
from dataclasses import replace

from albums.language import words
from albums.language.album import MAX_FAULTS, MAX_SHAPES, MAX_SNAPSHOTS, Album, AlbumError, Fault, Frame, uncoloured
from albums.language.notes import CROPPED_NOTE, asks_for_bad_size, bad_size_notice
from albums.language.words import LineError
from core.decoding import NotTextError, normalize
from core.picture import Canvas, Color, Rectangle, Shape
from core.text import counted, shorten


def parse(text: str) -> Album:
    """Raises AlbumError, with every faulty line, and nothing else."""
    try:
        # One at a time, because a kept game can have a hundred thousand.
        lines = (found[0] for found in re.finditer("^.*", normalize(text), re.MULTILINE))
    except NotTextError as error:
        raise AlbumError([Fault(str(error))]) from None
    reader = _Reader()
    faults: list[Fault] = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line.startswith("#"):
            if asks_for_bad_size(line):
                reader.bad_size_on = number
            continue
        try:
            reader.read(number, line)
        except LineError as error:
            if len(faults) == MAX_FAULTS:
                raise AlbumError(faults, more=True) from None
            faults.append(Fault(str(error), number, shorten(line, 160)))
    if faults:
        raise AlbumError(faults)
    return reader.album()


class _Reader:
    def __init__(self) -> None:
        self.canvas = Canvas()
        self.frames: list[Frame] = []
        self.changed: dict[str, Shape] = {}  # since the last snapshot
        self.removed: list[str] = []
        self.made_on: dict[str, int] = {}
        self.removed_on: dict[str, int] = {}
        self.unshown: list[int] = []  # the lines since the last snapshot
        self.cropped: set[Shape] = set()
        # What each `color` line last did. A kept game repeats a few of them up to a hundred thousand times.
        self.recolourings: dict[str, tuple[Shape, Shape]] = {}
        self.rounded_on = 0
        self.bad_size_on = 0
        self.line = 0

    def read(self, number: int, line: str) -> None:
        self.line = number
        before, after = self.recolourings.get(line, (None, None))
        if after and self.canvas.get(after.id) == before:
            self._put(after)
            self.unshown.append(number)
            return
        word, *rest = line.split()
        command = words.COMMANDS.get(word.lower())
        if command == "snapshot":
            self._snapshot(line[len(word) :].strip())
            return
        self.unshown.append(number)
        meant = command or words.closest_word(word, words.COMMANDS)
        try:
            if not command:
                raise LineError(f"“{shorten(word)}” is not a command{words.suggestion(meant)}")
            before = self.canvas.get(rest[0]) if rest else None
            self._apply(command, *words.arguments(command, rest))
        except LineError:
            # A stand-in keeps one faulty shape from being blamed on every later line that names it.
            if meant == "shape" and rest and rest[0] not in self.made_on:
                self.made_on[rest[0]] = number
                self._put(Rectangle(0, 0, 0, 0, (0, 0, 0), rest[0]))
            raise
        if command == "color" and before:
            self.recolourings[line] = before, self.canvas[before.id]
        if " ".join(rest).lower().endswith(CROPPED_NOTE) and rest[0] in self.made_on:
            self.cropped.add(uncoloured(self.canvas[rest[0]]))

    def album(self) -> Album:
        notices = []
        if not self.frames and not self.unshown:
            raise AlbumError([Fault("there are no commands in it; it is empty or holds only comments")])
        if not self.frames:
            self._snapshot("")
            notices.append("There is no snapshot command, so the album shows the final canvas.")
        elif self.unshown:
            commands = counted(len(self.unshown), "command")
            notices.append(f"No snapshot shows the {commands} after the last one, from line {self.unshown[0]} on.")
        if self.rounded_on:
            notices.append(f"Colours are whole numbers from 0 to 255, so line {self.rounded_on} has been rounded.")
        if self.bad_size_on:
            notices.append(bad_size_notice(self.bad_size_on))
        return Album(tuple(self.frames), tuple(notices), frozenset(self.cropped))

    def _snapshot(self, description: str) -> None:
        if len(self.frames) == MAX_SNAPSHOTS:
            raise LineError(f"an album holds at most {MAX_SNAPSHOTS} snapshots")
        self.frames.append(Frame(description, tuple(self.changed.values()), tuple(self.removed)))
        self.changed.clear()
        self.removed.clear()
        self.unshown.clear()

    def _put(self, shape: Shape) -> None:
        self.canvas.put(shape)
        self.changed[shape.id] = shape

    def _apply(self, command: str, id: str, *given: str) -> None:
        if command == "shape":
            self._add(id, *given)
            return
        if command == "remove" and id not in self.made_on:
            id = id.partition("#")[0] or id
        shape = self.canvas[self._known(id)]
        values = list(map(words.number, words.ARGUMENTS[command][1:], given))
        match command:
            case "move":
                self._put(replace(shape, x=values[0], y=values[1]))
            case "resize":
                self._put(replace(shape, w=values[0], h=values[1]))
            case "color":
                self._put(replace(shape, color=self._color(*values)))
            case _:
                self.canvas.remove(id)
                self.changed.pop(id, None)
                self.removed.append(id)
                del self.made_on[id]
                self.removed_on[id] = self.line

    def _add(self, id: str, kind: str, *given: str) -> None:
        if id in self.made_on:
            raise LineError(f"“{shorten(id)}” is already on the canvas, from line {self.made_on[id]}")
        make = words.kind(kind)
        x, y, w, h, *color = map(words.number, words.ARGUMENTS["shape"][2:], given)
        if len(self.canvas) >= MAX_SHAPES:
            raise LineError(f"the canvas holds at most {MAX_SHAPES:,} shapes at one time")
        self._put(make(x, y, w, h, self._color(*color), id))
        self.made_on[id] = self.line

    def _known(self, id: str) -> str:
        if id in self.made_on:
            return id
        if id in self.removed_on:
            raise LineError(f"“{shorten(id)}” is not on the canvas: line {self.removed_on[id]} removed it")
        raise LineError(f"no shape is called “{shorten(id)}”{words.suggestion(words.closest(id, list(self.made_on)))}")

    def _color(self, red: float, green: float, blue: float) -> Color:
        color = round(red), round(green), round(blue)
        if color != (red, green, blue):
            self.rounded_on = self.rounded_on or self.line
        return color
