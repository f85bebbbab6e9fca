"""Inline keyboards and their limits."""

from urllib.parse import urlsplit

import msgspec

from bot.demo.errors import Json, bad_request

MAX_ROW = 8
MAX_BUTTONS = 100
MAX_MARKUP_BYTES = 10 * 1024
MAX_DATA_BYTES = 64
STYLES = (None, "danger", "success", "primary")


class WebApp(msgspec.Struct, frozen=True):
    url: str


class Button(msgspec.Struct, frozen=True, omit_defaults=True):
    text: str
    data: str | None = msgspec.field(default=None, name="callback_data")
    url: str | None = None
    style: str | None = None
    web_app: WebApp | None = None


Keyboard = tuple[tuple[Button, ...], ...]


def parse_keyboard(markup: Json | None) -> Keyboard:
    if not markup:
        return ()
    if "inline_keyboard" not in markup:
        raise bad_request("inline keyboard expected")
    try:
        rows = msgspec.convert(markup["inline_keyboard"], Keyboard)
    except msgspec.ValidationError as error:
        raise bad_request(f"can't parse inline keyboard button: {error}") from None
    # Telegram cuts an oversized keyboard unannounced; a refusal lets a test notice.
    if (
        any(len(row) > MAX_ROW for row in rows)
        or sum(map(len, rows)) > MAX_BUTTONS
        or len(msgspec.json.encode(rows)) > MAX_MARKUP_BYTES
    ):
        raise bad_request("reply markup is too long")
    for row in rows:
        for button in row:
            _check(button)
    return tuple(row for row in rows if row)


def _check(button: Button) -> None:
    if not button.text:
        raise bad_request("can't parse inline keyboard button: Button text must be non-empty")
    if button.style not in STYLES:
        raise bad_request("can't parse inline keyboard button: Invalid button style specified")
    if button.web_app:
        check_web_app(button.web_app.url, "inline keyboard button")
    elif button.url:
        if not button.url.startswith(("https://", "http://", "tg://")):
            raise bad_request("BUTTON_URL_INVALID")
    elif not button.data:
        raise bad_request(
            "can't parse inline keyboard button: Text buttons are unallowed in the inline keyboard"
        )
    elif len(button.data.encode()) > MAX_DATA_BYTES:
        raise bad_request("BUTTON_DATA_INVALID")


def check_web_app(url: str, where: str) -> None:
    """Like Telegram's test environment it takes plain HTTP, but only for this machine."""
    parts = urlsplit(url)
    invalid = f"{where} Web App URL '{url}' is invalid"
    if parts.scheme != "https" and parts.hostname != "127.0.0.1":
        raise bad_request(f"{invalid}: Only HTTPS links are allowed")
    if "." not in (parts.hostname or ""):
        raise bad_request(f"{invalid}: Wrong HTTP URL")
