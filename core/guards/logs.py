"""Logs that hold no way into anybody's account, league or run."""

import logging
import re
import time

_SECRETS = re.compile(r"(/account/reset/|/leagues/join/|/album/|\?(?=\w+=))[^\s\"']+")


class RedactingFormatter(logging.Formatter):
    converter = staticmethod(time.gmtime)

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%SZ")

    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub(r"\1…", super().format(record))
