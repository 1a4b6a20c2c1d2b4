"""Text: decoding and checking what people upload or type, and wording for pages and messages."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from threading import Lock

from pyuca.collator import Collator_5_2_0

from core.translation import gettext as _
from core.translation import gettext_noop, ngettext, thousands

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# The last two are Shift-JIS and GBK with their extensions.
ENCODINGS = (*_UNICODE, "cp1252", "cp1250", "cp1251", "cp932", "gb18030")
_ASCII_LINE = re.compile(rb"^[ -~\t\r]*\n", re.MULTILINE)
_CYRILLIC_PAIR = re.compile(rb"[\xc0-\xff]{2}")
_NUMBER = re.compile(r"0*(\d+)")
_detecting, _collating = Lock(), Lock()  # or threads that come together would each load a library's tables
_NOT_TEXT = gettext_noop("this is not a text file; save it as plain text and try again")
_UNCLEAR = gettext_noop("there is no telling which alphabet its letters are from; save it as UTF-8 and try again")
_CLEAR_LEAD = 0.03  # of chardet's confidence. docs/albums.md says how often that is right.
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u2060]")
# SVG cannot hold these, and PostgreSQL cannot hold the first.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Unicode files these as letters or symbols, but they draw nothing: Hangul fillers, empty braille and the like.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159"


class NotTextError(ValueError):
    pass


def read_text(data: bytes) -> str:
    return normalize(decode(data))


def decode(data: bytes, keeps_words: bool = True) -> str:
    """Raises NotTextError. Where the file's words are kept, that includes an encoding that is too close to call."""
    import chardet  # here, because it takes 30 MB that a worker needs only once somebody uploads a file

    # These files are mostly commands and numbers, which would outweigh the few words that tell encodings apart.
    sample = _ASCII_LINE.sub(b"", data)
    # chardet takes a lone à or è for a Cyrillic word.
    possible = [each for each in ENCODINGS if each != "cp1251" or _CYRILLIC_PAIR.search(sample)]
    with _detecting:
        best, *others = chardet.detect_all(
            sample, ignore_threshold=True, include_encodings=possible, max_bytes=len(sample) + 1
        )
    try:
        text = data.decode(best["encoding"] or "utf-8")
    except UnicodeDecodeError:
        raise NotTextError(_(_NOT_TEXT)) from None
    rivals = [each["encoding"] for each in others if best["confidence"] - each["confidence"] < _CLEAR_LEAD]
    is_western = text == data.decode("cp1252", "replace")  # the likeliest on an English site, so it needs no lead
    if keeps_words and not is_western and any(rival and data.decode(rival, "replace") != text for rival in rivals):
        raise NotTextError(_(_UNCLEAR))
    return text


def normalize(text: str) -> str:
    """Unifies line ends and drops invisible marks. Raises NotTextError for any other control character."""
    text = _INVISIBLE.sub("", _LINE_END.sub("\n", text)).removesuffix("\x1a")
    if stray := _CONTROL.search(text):
        line, code = text.count("\n", 0, stray.start()) + 1, ord(stray[0])
        cause = _("line %(line)s holds an invisible control character (%(code)s); type it again")
        raise NotTextError(_(_NOT_TEXT) if "\0" in text else cause % {"line": line, "code": f"U+{code:04X}"})
    return text.replace("\f", " ").replace("\v", " ")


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
    """As in "1 day" and "2 days", for the admin and commands, which stay in English. `many` is an irregular plural."""
    noun = one if number == 1 else (many or f"{one}s")
    return f"{number:,} {noun}"


def counted_presses(number: int) -> str:
    return ngettext("%(count)s press", "%(count)s presses", number) % {"count": thousands(number)}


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
    return _("%(others)s and %(last)s") % {"others": ", ".join(words[:-1]), "last": words[-1]}


def isolate(name: str) -> str:
    """For a name inside a sentence. A right-to-left one would otherwise draw the numbers and names after it along."""
    runs_leftwards = not name.isascii() and any(unicodedata.bidirectional(each) in ("R", "AL") for each in name)
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if runs_leftwards else name


@lru_cache(maxsize=2048)
def sort_key(name: str) -> str:
    """As a register is sorted: by letters, then accents, then case, with Pupil 2 before Pupil 10."""
    with _collating:
        collator = _collator()
    weights = collator.sort_key(_NUMBER.sub(lambda number: f"{len(number[1]):02}{number[1]}", name))
    return "".join(map(chr, weights)) + name  # a tenth of the tuple's size


@cache
def _collator() -> Collator_5_2_0:
    """Unicode's collation. Its tables take 8 MB, and later ones 3 MB more, mostly for emoji and ancient scripts."""
    return Collator_5_2_0()
