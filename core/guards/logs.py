"""Log formatting that hides secret addresses and queries, and stops a visitor's text from forging a line."""

import logging
import re
import time

_SECRETS = re.compile(r"(/account/reset/|/leagues/join/|/album/|/pack/|\?(?=\w+=))[^\s\"']+")


class RedactingFormatter(logging.Formatter):
    converter = staticmethod(time.gmtime)

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%SZ")

    def format(self, record: logging.LogRecord) -> str:
        entry, *traceback = super().format(record).split("\n")
        # Indented, because an exception's message may hold a visitor's line ends.
        return "\n    ".join(_printable(_SECRETS.sub(r"\1…", line)) for line in (entry, *traceback))

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        return _printable(super().formatMessage(record))


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
