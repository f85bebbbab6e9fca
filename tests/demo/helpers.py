import io

import pytest
from PIL import Image
from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import BadRequest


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
