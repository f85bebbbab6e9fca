"""`<tg-time>`, as the stand-in reads it."""

import pytest

from tests.support.bot_api import refused


def tag(unix="1800000060", style="r"):
    return f'<tg-time unix="{unix}" format="{style}">soon</tg-time>'


@pytest.mark.parametrize(
    ("given", "kept"),
    [("r", "r"), ("R", "r"), ("t", "t"), ("wDT", "wDT"), ("TtdW", "wdt"), ("", None)],
)
async def test_a_time_becomes_an_entity(bot, anna, given, kept):
    (entity,) = (await bot.send_message(anna.id, tag(style=given), "HTML")).entities
    assert (entity.type, entity.date_time_format) == ("date_time", kept)
    assert entity.unix_time.timestamp() == 1800000060


@pytest.mark.parametrize("style", ["rt", "rr", "x", "HH:mm", "t "])
async def test_an_unknown_format_is_refused(bot, anna, style):
    with refused("invalid date format used"):
        await bot.send_message(anna.id, tag(style=style), "HTML")


@pytest.mark.parametrize("unix", ["", "0", "-5", "soon", "1800000060000"])
async def test_what_is_no_date_stays_plain_text(bot, anna, unix):
    sent = await bot.send_message(anna.id, tag(unix), "HTML")
    assert (sent.text, sent.entities) == ("soon", ())
