"""Reading command text into an album, and saying what is wrong with each line that cannot be read."""

import re
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise

from albums.language import CROPPED_NOTE, Album, AlbumError, Canvas, Fault, Frame, bad_size_notice, uncoloured
from core import gf2
from core.picture import Color, Oval, Rectangle, Shape
from core.text import NotTextError, normalize, shorten
from core.translation import gettext as _
from core.translation import ngettext, thousands

MAX_SNAPSHOTS = 200
MAX_SHAPES = 5000
MAX_FAULTS = 50
MAX_NUMBER = 1_000_000
ARGUMENTS = {
    "shape": ("ID", "kind", "x", "y", "w", "h", "r", "g", "b"),
    "move": ("ID", "x", "y"),
    "color": ("ID", "r", "g", "b"),
    "resize": ("ID", "w", "h"),
    "remove": ("ID",),
}
COMMANDS = {**{word: word for word in (*ARGUMENTS, "snapshot")}, "colour": "color"}
KINDS: dict[str, type[Shape]] = {"rectangle": Rectangle, "rect": Rectangle, "oval": Oval, "ellipse": Oval}
# What people write who have not read the reference; spelling alone would not find these.
_MEANT = {"circle": "oval", "square": "rectangle", "delete": "remove", "add": "shape", "scale": "resize"}
_LONGEST_COMPARED, _MOST_COMPARED = 40, 300
_NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_MINUS = str.maketrans("\u2212\u2013", "--")


class LineError(ValueError):
    """What is wrong with one line."""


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
            reader.size_notice = bad_size_notice(line, number) or reader.size_notice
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
    """Carries out commands, one line at a time."""

    def __init__(self) -> None:
        self.canvas: Canvas = {}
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
        self.size_notice = ""
        self.line = 0

    def read(self, number: int, line: str) -> None:
        self.line = number
        before, after = self.recolourings.get(line, (None, None))
        if after and self.canvas.get(after.id) == before:
            self._put(after)
            self.unshown.append(number)
            return
        word, *rest = line.split()
        command = COMMANDS.get(word.lower())
        if command == "snapshot":
            self._snapshot(line[len(word) :].strip())
            return
        self.unshown.append(number)
        meant = command or _closest_word(word, COMMANDS)
        try:
            if not command:
                raise LineError(_suggesting(_("“%(word)s” is not a command") % {"word": shorten(word)}, meant))
            before = self.canvas.get(rest[0]) if rest else None
            self._apply(command, *_arguments(command, rest))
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
            raise AlbumError([Fault(_("there are no commands in it; it is empty or holds only comments"))])
        if not self.frames:
            self._snapshot("")
            notices.append(_("There is no snapshot command, so the album shows the final canvas."))
        elif self.unshown:
            notice = ngettext(
                "No snapshot shows the %(count)s command after the last one, from line %(line)s on.",
                "No snapshot shows the %(count)s commands after the last one, from line %(line)s on.",
                len(self.unshown),
            )
            notices.append(notice % {"count": thousands(len(self.unshown)), "line": self.unshown[0]})
        if self.rounded_on:
            notice = _("Colours are whole numbers from 0 to 255, so line %(line)s has been rounded.")
            notices.append(notice % {"line": self.rounded_on})
        if self.size_notice:
            notices.append(self.size_notice)
        return Album(tuple(self.frames), tuple(notices), frozenset(self.cropped))

    def _snapshot(self, description: str) -> None:
        if len(self.frames) == MAX_SNAPSHOTS:
            raise LineError(_("an album holds at most %(most)s snapshots") % {"most": MAX_SNAPSHOTS})
        self.frames.append(Frame(description, tuple(self.changed.values()), tuple(self.removed)))
        self.changed.clear()
        self.removed.clear()
        self.unshown.clear()

    def _put(self, shape: Shape) -> None:
        self.canvas[shape.id] = self.changed[shape.id] = shape

    def _apply(self, command: str, id: str, *given: str) -> None:
        if command == "shape":
            self._add(id, *given)
            return
        if command == "remove" and id not in self.made_on:
            id = id.partition("#")[0] or id
        shape = self.canvas[self._known(id)]
        values = list(map(_number, ARGUMENTS[command][1:], given))
        match command:
            case "move":
                self._put(replace(shape, x=values[0], y=values[1]))
            case "resize":
                self._put(replace(shape, w=values[0], h=values[1]))
            case "color":
                self._put(replace(shape, color=self._color(*values)))
            case _:
                self.changed.pop(id, None)
                self.removed.append(id)
                del self.canvas[id], self.made_on[id]
                self.removed_on[id] = self.line

    def _add(self, id: str, kind: str, *given: str) -> None:
        if id in self.made_on:
            cause = _("“%(id)s” is already on the canvas, from line %(line)s")
            raise LineError(cause % {"id": shorten(id), "line": self.made_on[id]})
        make = _kind(kind)
        x, y, w, h, *color = map(_number, ARGUMENTS["shape"][2:], given)
        if len(self.canvas) >= MAX_SHAPES:
            raise LineError(_("the canvas holds at most %(most)s shapes at one time") % {"most": thousands(MAX_SHAPES)})
        self._put(make(x, y, w, h, self._color(*color), id))
        self.made_on[id] = self.line

    def _known(self, id: str) -> str:
        if id in self.made_on:
            return id
        if id in self.removed_on:
            cause = _("“%(id)s” is not on the canvas: line %(line)s removed it")
            raise LineError(cause % {"id": shorten(id), "line": self.removed_on[id]})
        cause = _("no shape is called “%(id)s”") % {"id": shorten(id)}
        raise LineError(_suggesting(cause, _closest(id, list(self.made_on))))

    def _color(self, red: float, green: float, blue: float) -> Color:
        color = round(red), round(green), round(blue)
        if color != (red, green, blue):
            self.rounded_on = self.rounded_on or self.line
        return color


def _arguments(command: str, words: list[str]) -> list[str]:
    """Exactly the command's arguments, without any comment after them."""
    names = ARGUMENTS[command]
    given = words[:1] if words[:1] != ["#"] else []
    for word in words[1:] if given else ():
        before, comment, _rest = word.partition("#")
        if before:
            given.append(before)
        if comment:
            break
    if len(given) == len(names):
        return given
    usage = f"{command} {' '.join(names)}".replace("kind", "rectangle|oval")
    if command == "shape" and given[:1] and given[0].lower() in KINDS and len(given) == len(names) - 1:
        raise LineError(_("shape is missing its ID; write %(usage)s") % {"usage": usage})
    if command == "shape" and len(given) > 1:
        _kind(given[1])
    if names[-1] == "b" and re.fullmatch("#[0-9a-fA-F]{6}", words[-1] if words else ""):
        meant = " ".join(map(str, bytes.fromhex(words[-1][1:])))
        raise LineError(_suggesting(_("a colour is three numbers"), meant))
    if len(given) > len(names):
        extra = shorten(" ".join(given[len(names) :]))
        raise LineError(_("“%(words)s” is extra; write %(usage)s") % {"words": extra, "usage": usage})
    if any("," in word for word in given[1:]):
        cause = _("%(command)s is missing %(names)s; write %(usage)s, with spaces and no commas")
    else:
        cause = _("%(command)s is missing %(names)s; write %(usage)s")
    raise LineError(cause % {"command": command, "names": ", ".join(names[len(given) :]), "usage": usage})


def _kind(word: str) -> type[Shape]:
    if word.lower() not in KINDS:
        cause = _("“%(word)s” is not rectangle or oval") % {"word": shorten(word)}
        raise LineError(_suggesting(cause, _closest_word(word, KINDS)))
    return KINDS[word.lower()]


def _number(name: str, word: str) -> float:
    if not _NUMBER.fullmatch(word) and not _NUMBER.fullmatch(word := word.translate(_MINUS)):
        raise LineError(_why_no_number(name, word))
    value = float(word) + 0.0  # adding zero turns -0 into 0
    if name in "rgb" and not 0 <= value <= 255:
        cause = _("%(name)s is %(word)s, but colours run from 0 to 255")
    elif abs(value) > MAX_NUMBER:
        cause = _("%(name)s is %(word)s, which is past the limit of a million")
    elif name in "wh" and value < 0:
        cause = _("%(name)s is %(word)s, but a size cannot be negative")
    else:
        return value
    raise LineError(cause % {"name": name, "word": shorten(word)})


def _closest_word(word: str, known: Iterable[str]) -> str | None:
    known = list(known)
    meant = _MEANT.get(word.lower())
    return meant if meant in known else _closest(word.lower(), known)


def _closest(word: str, known: list[str]) -> str | None:
    """difflib can take milliseconds over one pair of long words, so it is shown only the few likeliest."""
    word = word.lower()
    folded = {each.lower(): each for each in known if len(each) <= _LONGEST_COMPARED}
    if word in folded:
        return folded[word]
    word = word[:_LONGEST_COMPARED]
    pairs = _letter_pairs(word)
    latest = list(folded)[-_MOST_COMPARED:]
    likeliest = sorted(latest, key=lambda each: (pairs ^ _letter_pairs(each)).bit_count())
    shortlist = likeliest[: _LONGEST_COMPARED // max(len(word), 1)]
    return next((folded[each] for each in get_close_matches(word, shortlist, 1)), None)


@lru_cache(maxsize=2 * _MOST_COMPARED)  # each faulty line is compared with the same ids
def _letter_pairs(word: str) -> int:
    """A bit for each pair of neighbouring letters. Alike words differ in few bits."""
    return gf2.mask({(ord(first) * 67 + ord(second)) % 4093 for first, second in pairwise(f" {word} ")})


def _suggesting(cause: str, word: str | None) -> str:
    return _("%(cause)s; did you mean “%(word)s”?") % {"cause": cause, "word": word} if word else cause


def _why_no_number(name: str, word: str) -> str:
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", word):
        cause = _("%(name)s is “%(word)s”, with a comma; did you mean “%(whole)s” or “%(decimal)s”?")
    elif re.fullmatch(r"[+-]?[0-9]*,[0-9]+", word):
        cause = _("%(name)s is “%(word)s”, with a decimal comma; did you mean “%(decimal)s”?")
    elif word.lower().lstrip("+-") in ("nan", "inf", "infinity", "∞"):
        cause = _("%(name)s is “%(word)s”, which is not a finite number")
    elif "," in word:
        cause = _("%(name)s is “%(word)s”, with a comma; separate numbers with spaces only")
    else:
        cause = _("%(name)s is “%(word)s”, which is not a number")
    word = shorten(word)
    return cause % {"name": name, "word": word, "whole": word.replace(",", ""), "decimal": word.replace(",", ".")}
