"""Calling the stand-in through Telegram's library."""

import io
import ssl

import pytest
from PIL import Image
from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import BadRequest
from telegram.request import HTTPXRequest


def keys(*rows):
    return InlineKeyboardMarkup(
        [[InlineKeyboardButton(label, callback_data=label) for label in row] for row in rows]
    )


def picture(width=40, height=30, kind="PNG"):
    out = io.BytesIO()
    Image.new("RGB", (width, height), "darkgreen").save(out, kind)
    return out.getvalue()


def refused(words, error=BadRequest):
    # The library changes the case of Telegram's descriptions.
    return pytest.raises(error, check=lambda raised: words.lower() in raised.message.lower())


# httpx would otherwise load every root certificate for each client, which dwarfs a test.
NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def make_bot(tg, token=None):
    def request():
        return HTTPXRequest(httpx_kwargs={"verify": NO_CERTIFICATES, "trust_env": False})

    return Bot(
        token or tg.token, base_url=tg.base_url, request=request(), get_updates_request=request()
    )
