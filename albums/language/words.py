"""The words and numbers of one line."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise

from core import gf2
from core.picture import Oval, Rectangle, Shape
from core.text import shorten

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
    pass


def arguments(command: str, words: list[str]) -> list[str]:
    """Exactly the command's arguments, without any comment after them."""
    names = ARGUMENTS[command]
    given = words[:1] if words[:1] != ["#"] else []
    for word in words[1:] if given else ():
        before, comment, _ = word.partition("#")
        if before:
            given.append(before)
        if comment:
            break
    if len(given) == len(names):
        return given
    usage = f"write {command} {' '.join(names)}".replace("kind", "rectangle|oval")
    if command == "shape" and given[:1] and given[0].lower() in KINDS and len(given) == len(names) - 1:
        raise LineError(f"shape is missing its ID; {usage}")
    if command == "shape" and len(given) > 1:
        kind(given[1])
    if names[-1] == "b" and re.fullmatch("#[0-9a-fA-F]{6}", words[-1] if words else ""):
        raise LineError(
            f"a colour is three numbers; did you mean “{' '.join(map(str, bytes.fromhex(words[-1][1:])))}”?"
        )
    if len(given) > len(names):
        raise LineError(f"“{shorten(' '.join(given[len(names) :]))}” is extra; {usage}")
    commas = ", with spaces and no commas" if any("," in word for word in given[1:]) else ""
    raise LineError(f"{command} is missing {', '.join(names[len(given) :])}; {usage}{commas}")


def kind(word: str) -> type[Shape]:
    if word.lower() not in KINDS:
        raise LineError(f"“{shorten(word)}” is not rectangle or oval{suggestion(closest_word(word, KINDS))}")
    return KINDS[word.lower()]


def number(name: str, word: str) -> float:
    if not _NUMBER.fullmatch(word) and not _NUMBER.fullmatch(word := word.translate(_MINUS)):
        raise LineError(f"{name} is “{shorten(word)}”, {_why_no_number(word)}")
    value = float(word) + 0.0  # adding zero turns -0 into 0
    if name in "rgb" and not 0 <= value <= 255:
        raise LineError(f"{name} is {shorten(word)}, but colours run from 0 to 255")
    if abs(value) > MAX_NUMBER:
        raise LineError(f"{name} is {shorten(word)}, which is past the limit of a million")
    if name in "wh" and value < 0:
        raise LineError(f"{name} is {shorten(word)}, but a size cannot be negative")
    return value


def closest_word(word: str, known: Iterable[str]) -> str | None:
    known = list(known)
    meant = _MEANT.get(word.lower())
    return meant if meant in known else closest(word.lower(), known)


def closest(word: str, known: list[str]) -> str | None:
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


@lru_cache(maxsize=2 * _MOST_COMPARED)
def _letter_pairs(word: str) -> int:
    """A bit for each pair of neighbouring letters. Alike words differ in few bits."""
    return gf2.mask({(ord(first) * 67 + ord(second)) % 4093 for first, second in pairwise(f" {word} ")})


def suggestion(word: str | None) -> str:
    return f"; did you mean “{word}”?" if word else ""


def _why_no_number(word: str) -> str:
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", word):
        return f"with a comma; did you mean “{word.replace(',', '')}” or “{word.replace(',', '.')}”?"
    if re.fullmatch(r"[+-]?[0-9]*,[0-9]+", word):
        return f"with a decimal comma; did you mean “{shorten(word).replace(',', '.')}”?"
    if word.lower().lstrip("+-") in ("nan", "inf", "infinity", "∞"):
        return "which is not a finite number"
    if "," in word:
        return "with a comma; separate numbers with spaces only"
    return "which is not a number"
