"""Text from people, as they really save it, and text for people."""

import codecs
import re
from collections.abc import Sequence

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u2060]")
# Tabs, line ends and form feeds are the only control characters of a text file; XML allows no others either.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class NotTextError(ValueError):
    def __init__(self, cause: str = "this is not a text file; save it as plain text and try again") -> None:
        super().__init__(cause)


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252, and tidy the result."""
    for encoding in _likely_encodings(data):
        try:
            return tidy(data.decode(encoding))
        except UnicodeDecodeError:
            continue
    raise NotTextError


def tidy(text: str) -> str:
    """One kind of line end, and none of the invisible marks that editors and web pages leave behind."""
    text = _INVISIBLE.sub("", _LINE_END.sub("\n", text)).removesuffix("\x1a")
    if text.startswith("{\\rtf"):
        raise NotTextError("this is rich text (RTF); save it as plain text and try again")
    if stray := _CONTROL.search(text):
        if "\0" in text or len(_CONTROL.findall(text, 0, 4000)) > 3:
            raise NotTextError
        line = text.count("\n", 0, stray.start()) + 1
        raise NotTextError(f"line {line} holds an invisible control character (U+{ord(stray[0]):04X}); type it again")
    return text.replace("\f", " ").replace("\v", " ")


def shorten(text: str, most: int = 40) -> str:
    """Somebody's text, cut to a length that can be quoted in a message."""
    return text if len(text) <= most else text[: most - 1] + "…"


def first_line(error: Exception) -> str:
    return str(error).strip().split("\n")[0]


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def duration(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def listed(items: Sequence[object]) -> str:
    """As a sentence lists them: 2, 3 and 7."""
    words = [str(item) for item in items]
    return " and ".join([", ".join(words[:-1]), words[-1]] if len(words) > 1 else words)


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Without a mark, UTF-16 shows itself by the zero in every other byte of its ASCII.
    head = data[:400]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) * 4 > len(head) and min(even, odd) * 20 < len(head):
        return ("utf-16-be" if even > odd else "utf-16-le",)
    return ("utf-8", "cp1252")
