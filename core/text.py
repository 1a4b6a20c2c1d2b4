"""Wording for pages and messages."""

import unicodedata
from collections.abc import Sequence

# Unicode files these as letters or symbols, but they draw nothing: Hangul fillers, empty braille and the like.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159"


def is_visible(text: str) -> bool:
    """Whether it holds a letter, digit, punctuation mark or symbol that can be seen."""
    return any(
        character not in _BLANKS and (unicodedata.category(character)[0] in "LNPS" or _is_new_emoji(character))
        for character in text
    )


def _is_new_emoji(character: str) -> bool:
    """Goes by the range, because an emoji that is newer than this Python has no Unicode category."""
    return "\U0001f300" <= character <= "\U0001faff"


def shorten(text: str, most: int = 40) -> str:
    """Cuts a user's text to a length that can be quoted in a message."""
    return text if len(text) <= most else text[: most - 1] + "…"


def first_line(error: Exception) -> str:
    return str(error).strip().split("\n")[0]


def counted(number: int, one: str, many: str = "") -> str:
    """Puts a number before its noun, as in "1 day" and "2 days". Give `many` for a plural that needs more than an s."""
    noun = one if number == 1 else (many or f"{one}s")
    return f"{number:,} {noun}"


def counted_presses(number: int) -> str:
    return counted(number, "press", "presses")


def star_marks(earned: int) -> tuple[str, str]:
    """The stars that were earned, and those that were not."""
    return "★" * earned, "☆" * (3 - earned)


def duration(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def join_with_and(items: Sequence[object]) -> str:
    """Joins items as a sentence would, as in "2, 3 and 7"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"
