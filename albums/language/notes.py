"""Comments that say how a command file is to be read. To any other program they are plain comments."""

import re
from dataclasses import dataclass

from albums.language.album import DEFAULT_SIDE, SIDES

CROPPED_NOTE = "# cropped on purpose"  # after a command that leaves its shape past the canvas's edge
_CORNER_NOTE = "# Read this file with ovals: corner."
_SIZE_NOTE = "# Read this file with size: {} by {}."
_CORNERS = re.compile(r"\s*#\s*read\s+this\s+file\s+with\s+ovals:\s*corner\.?\s*", re.IGNORECASE)
_ASKS_FOR_SIZE = re.compile(r"\s*#\s*read\s+this\s+file\s+with\s+size:(.*)", re.IGNORECASE)
_MAY_BE_NOTE = re.compile(r"#\s*read\s", re.IGNORECASE)
_SIZE = re.compile(r"([0-9]{3,4})(?: ?(?:by|x|×) ?| )([0-9]{3,4})\.?", re.IGNORECASE)


@dataclass(frozen=True)
class Notes:
    """What a file says of itself, each on a line of its own."""

    size: tuple[int, int] = (DEFAULT_SIDE, DEFAULT_SIDE)
    corners: bool = False

    @classmethod
    def read(cls, text: str) -> "Notes":
        """Of several sizes, the last counts."""
        lines = text.split("\n")
        size = next(filter(None, map(_size_in, reversed(lines))), cls.size)
        return cls(size, corners=any(map(_CORNERS.fullmatch, lines)))

    def added_to(self, text: str) -> str:
        """What a reader assumes anyway is left unsaid."""
        lines = []
        if self.size != Notes.size:
            lines.append(_SIZE_NOTE.format(*self.size))
        if self.corners:
            lines.append(_CORNER_NOTE)
        return "\n".join([text, *lines, ""]) if lines else text


def without_notes(text: str) -> str:
    """Undoes `added_to`. A note among the commands leaves an empty line, so that every line keeps its number."""
    if not _MAY_BE_NOTE.search(text):
        return text
    lines = text.split("\n")
    end = len(lines)
    for index in reversed(range(len(lines))):
        if _is_note(lines[index]):
            end = index
        elif lines[index].strip():
            break
    return "\n".join("" if _is_note(line) else line for line in lines[:end])


def asks_for_bad_size(line: str) -> bool:
    return bool(_ASKS_FOR_SIZE.fullmatch(line)) and _size_in(line) is None


def bad_size_notice(line_number: int) -> str:
    return (
        f"The size on line {line_number} is ignored. Width and height are whole numbers from {SIDES[0]} to "
        f"{SIDES[-1]}, as in “{_SIZE_NOTE.format(900, 600)}”"
    )


def _is_note(line: str) -> bool:
    return bool(_CORNERS.fullmatch(line) or _size_in(line))


def _size_in(line: str) -> tuple[int, int] | None:
    asked = _ASKS_FOR_SIZE.fullmatch(line)
    found = asked and _SIZE.fullmatch(" ".join(asked[1].split()))
    if found and int(found[1]) in SIDES and int(found[2]) in SIDES:
        return int(found[1]), int(found[2])
    return None
