"""A screen's picture, text and buttons show the same moment."""

from bot.screens.chat.live import live_screen
from bot.table.views import view_for
from tests.support.club import NAMES
from tests.support.games import position
from tests.support.tables import audience


async def test_refresh_after_a_rivals_draw_shows_that_draw_in_picture_and_text(club):
    group, users = await club.match(4, pictures=True)
    await club.rig(group, hand=position("KD 5S 9H", drawn=False))
    await club.press(users[0], "Draw two")
    await club.press(users[1], "Refresh")

    table, shown = await club.table(group), users[1].chat.last
    reader = audience(names=(), pictures=True)
    reader.names.update(zip(table.who, NAMES, strict=True))
    assert shown.photo == live_screen(view_for(table, table.who[1]), "suit", reader).picture.draw()
    assert "Anna drew" in shown.text


async def test_a_caption_says_whom_the_picture_shows_by_a_mark(club):
    group, users = await club.match(["Anna", "小明", "민수 2", "さくら♡"], pictures=True)
    for chat in (group, users[0].chat, club.on_turn(users).chat):
        pictured = [message for message in chat.bot_messages if message.photo]
        assert "#2 = 小明 · #3 = 민수 2 · #4 = さくら♡" in pictured[-1].text
