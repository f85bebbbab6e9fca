"""Logging that gives away no secret and no card."""

import logging
import re
import sys
from collections.abc import Iterable
from types import TracebackType

_TOKEN = re.compile(r"\d{5,}(?::|%3A)[\w-]{30,}")
_LINK = re.compile(r"\b(?:owner|guest)-[a-z0-9]{32}")
_CARD = re.compile(r"\b(?:10|[2-9JQKA])(?:[SHDC]\b|[♠♥♦♣♤♡♢♧])|\bJK\b|🃏")
# At debug level these log whole requests, updates and rows, with players' hands in them.
_TALKATIVE = ("telegram", "aiosqlite", "asyncio", "PIL")


def redacted(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, "***")
    return _CARD.sub("[card]", _LINK.sub("***", _TOKEN.sub("***", text)))


class Redacting(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secrets = list(secrets)

    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record), self._secrets)


def start_logging(level: str, secrets: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(secrets))
    logging.basicConfig(level=level.upper(), handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in _TALKATIVE:
        logging.getLogger(name).setLevel(logging.WARNING)
    # It warns of each socket that asks for a subprotocol, which anyone can do.
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)

    def log_crash(
        kind: type[BaseException], error: BaseException, traceback: TracebackType | None
    ) -> None:
        logging.critical("the bot stopped on an error", exc_info=(kind, error, traceback))

    sys.excepthook = log_crash
