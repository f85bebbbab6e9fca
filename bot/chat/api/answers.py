"""Checks that an answer is the Bot API's. The library goes by the HTTP status alone."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from telegram import BotDescription, BotShortDescription, ChatMember, MenuButton, User, WebhookInfo
from telegram.error import NetworkError

_refusals: ContextVar[list[str] | None] = ContextVar("refusals", default=None)


class _Parameters(Struct):
    retry_after: float = 0
    migrate_to_chat_id: int = 0


class _Answer(Struct):
    ok: bool
    result: Any = None
    description: str | None = None
    parameters: _Parameters | None = None


class _Me(Struct):
    id: int
    username: str


class _Chat(Struct):
    id: int
    type: str


class _Photo(Struct):
    file_id: str
    file_unique_id: str
    width: int
    height: int


class _Sent(Struct, omit_defaults=True):
    """The fields kept from the echo of a sent message: add a field here before using it."""

    message_id: int
    date: Annotated[int, Meta(ge=0, le=2**35)]
    chat: _Chat
    photo: tuple[_Photo, ...] = ()


def read_json(payload: bytes) -> Any:
    try:
        return msgspec.json.decode(payload)
    except (msgspec.DecodeError, UnicodeDecodeError):
        # Half an emoji in a name is not valid Unicode, and must not stop everyone's updates.
        lenient = json.loads(payload.decode(errors="replace"))
        return json.loads(json.dumps(lenient, ensure_ascii=False).encode(errors="replace"))


@contextmanager
def recording_refusals() -> Iterator[list[str]]:
    """Collects this task's refusals as Telegram wrote them. The library rewords its errors."""
    words: list[str] = []
    token = _refusals.set(words)
    try:
        yield words
    finally:
        _refusals.reset(token)


def checked(method: str, status: int, payload: bytes) -> bytes:
    """The payload in a form that the library can read. A malformed one raises NetworkError."""
    try:
        fields = read_json(payload)
        answer = msgspec.convert(fields, _Answer)
        if (
            answer.ok != (status == 200)
            or (answer.result if answer.ok else answer.description) is None
        ):
            raise ValueError
    except (ValueError, RecursionError):
        raise NetworkError(f"the answer, with status {status}, is not the Bot API's") from None
    if answer.ok:
        try:
            fields["result"] = _readable(method, answer.result)
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError, OSError):
            raise NetworkError(f"the answer to {method} cannot be read") from None
    elif (words := _refusals.get()) is not None:
        words.append(f"{method}: {status} {answer.description}")
    return msgspec.json.encode(fields)


def _readable(method: str, result: Any) -> Any:
    """Parse a result early: in the library, a bad one raises errors that no caller expects."""
    match method:
        case "getUpdates":
            bodies = msgspec.convert(result, list[Any])
            numbered = [b for b in bodies if type(b) is dict and type(b.get("update_id")) is int]
            if bodies and not numbered:
                raise ValueError
            return numbered
        case "sendMessage" | "sendPhoto" | "sendDocument":
            return msgspec.convert(result, _Sent)
        case _ if method.startswith("editMessage") and result is not True:
            return msgspec.convert(result, _Sent)
        case "getMe":
            msgspec.convert(result, _Me)
            User.de_json(result)
        case "getMyDescription" | "getMyShortDescription":
            (BotShortDescription if "Short" in method else BotDescription).de_json(result)
        case "getChatMenuButton":
            MenuButton.de_json(result)
        case "getWebhookInfo":
            WebhookInfo.de_json(result)
        case "getChatMember" | "getChatAdministrators":
            for member in (
                [result] if method == "getChatMember" else msgspec.convert(result, list[Any])
            ):
                int(ChatMember.de_json(member).user.id)
    return result
