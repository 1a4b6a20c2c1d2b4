"""Decoding and normalising text that people upload or paste."""

import re
from threading import Lock

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# The last two are Shift-JIS and GBK with their extensions.
ENCODINGS = (*_UNICODE, "cp1252", "cp1250", "cp1251", "cp932", "gb18030")
_ASCII_LINE = re.compile(rb"^[ -~\t\r]*\n", re.MULTILINE)
_detecting = Lock()  # or threads that come together would each load chardet's tables
_NOT_TEXT = "this is not a text file; save it as plain text and try again"
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u2060]")
# SVG cannot hold these, and PostgreSQL cannot hold the first.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class NotTextError(ValueError):
    pass


def read_text(data: bytes) -> str:
    return normalize(decode(data))


def decode(data: bytes) -> str:
    import chardet  # here, because it takes 30 MB that a worker needs only once somebody uploads a file

    # These files are mostly commands and numbers, which would outweigh the few words that tell encodings apart.
    sample = _ASCII_LINE.sub(b"", data)
    with _detecting:
        detected = chardet.detect(sample, include_encodings=ENCODINGS, max_bytes=len(sample) + 1)
    try:
        return data.decode(detected["encoding"] or "utf-8")
    except UnicodeDecodeError:
        raise NotTextError(_NOT_TEXT) from None


def normalize(text: str) -> str:
    """Unifies line ends and drops invisible marks. Raises NotTextError for any other control character."""
    text = _INVISIBLE.sub("", _LINE_END.sub("\n", text)).removesuffix("\x1a")
    if stray := _CONTROL.search(text):
        line, code = text.count("\n", 0, stray.start()) + 1, ord(stray[0])
        cause = f"line {line} holds an invisible control character (U+{code:04X}); type it again"
        raise NotTextError(_NOT_TEXT if "\0" in text else cause)
    return text.replace("\f", " ").replace("\v", " ")
