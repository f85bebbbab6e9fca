"""No label is cut on a phone of 360 px, and Telegram refuses no message as too long."""

from functools import cache
from unicodedata import category, east_asian_width

from PIL import ImageFont

from bot.i18n import LANGUAGES
from tests.support.browser import lacking
from tests.support.chat_tour import ChatTour
from tests.support.languages import assert_none, in_each
from tests.table.typed.test_reading_back import positions, screen_of

# As in bot/demo/page/messages.css, which follows Telegram on Android.
KEYBOARD, GAP, PADDING, SIZE = 296, 4, 3, 15
EMOJI, SIGN = 18.7, 13.4  # what other fonts give to the characters that Roboto lacks


@cache
def roboto():
    try:
        return ImageFont.truetype("Roboto-Medium.ttf", SIZE * 10)
    except OSError:
        return lacking("needs the font Roboto")


def width(label):
    label = label.replace("\u2060", "")
    total, letters = 0, ""
    for char, after in zip(label, label[1:] + " ", strict=True):
        if east_asian_width(char) == "W" or after == "\ufe0f" or char in "⏱⏯":
            total += EMOJI
        elif category(char) == "So" or char in "→↶↻":
            total += SIGN
        elif char != "\ufe0f":
            letters += char
    return total + roboto().getlength(letters) / 10


def cut(rows):
    for row in sorted(rows):
        room = (KEYBOARD - GAP * (len(row) - 1)) / len(row) - 2 * PADDING
        for label in row:
            if any(map(str.islower, label)) and width(label) > room:
                yield f"{label!r} takes {width(label):.0f} px of {room:.0f}, in a row of {len(row)}"


def test_the_measure_goes_by_the_row():
    assert not list(cut([("Deseleziona",) * 3]))
    assert len(list(cut([("Deseleziona", "a", "b", "c")]))) == 1


@in_each(LANGUAGES, quick=())
async def test_every_label_fits_and_no_message_is_too_long(club, language):
    await (tour := ChatTour(club, language)).walk()
    assert_none(map(repr, club.tg.refused), "Telegram refused these")
    screens = (screen_of(table, language) for seed in range(6) for table in positions(seed))
    turns = {tuple(key.text for key in row) for screen in screens for row in screen.keyboard}
    assert len(tour.rows) > 80
    assert_none(cut(tour.rows | turns), "Shorten these labels")
