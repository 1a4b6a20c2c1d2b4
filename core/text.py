"""Wording for pages and messages."""

from collections.abc import Sequence


def shorten(text: str, most: int = 40) -> str:
    """Somebody's text, cut to a length that can be quoted in a message."""
    return text if len(text) <= most else text[: most - 1] + "…"


def first_line(error: Exception) -> str:
    return str(error).strip().split("\n")[0]


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def star_marks(earned: int) -> tuple[str, str]:
    """The stars that were earned, and those that were not."""
    return "★" * earned, "☆" * (3 - earned)


def duration(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def join_with_and(items: Sequence[object]) -> str:
    """As a sentence lists them: 2, 3 and 7."""
    words = [str(item) for item in items]
    return " and ".join([", ".join(words[:-1]), words[-1]] if len(words) > 1 else words)
