"""Sending, editing and deleting, through the real library."""

import asyncio
import re

import aiohttp
import pytest
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, InputMediaPhoto

from tests.support.bot_api import keys, picture, refused


async def test_html_becomes_plain_text_and_utf16_entities(bot, anna):
    html = (
        '\n🃏 <b>a &lt;<i>b</i>&gt;</b> & &#9824; &nbsp; <a href="https://example.org/?a&amp;b">c</a>'
        f' <a href="tg://user?id={anna.id}">Anna</a> /hand <code>/not</code><u></u>'
        ' <tg-time unix="1800000060" format="r">soon</tg-time> '
    )
    sent = await bot.send_message(anna.id, html, parse_mode="HTML")
    assert sent.text == anna.chat.last.text == "🃏 a <b> & ♠ &nbsp; c Anna /hand /not soon"
    assert [(entity.type, text) for entity, text in sent.parse_entities().items()] == [
        ("bold", "a <b>"),
        ("italic", "b"),
        ("text_link", "c"),
        ("text_mention", "Anna"),
        ("bot_command", "/hand"),
        ("code", "/not"),
        ("date_time", "soon"),
    ]
    assert sent.entities[0].offset == 3
    assert sent.entities[2].url == "https://example.org/?a&b"


@pytest.mark.parametrize(
    ("html", "words"),
    [
        ("♠ <x>", 'Unsupported start tag "x" at byte offset 4'),
        ("1 < 2", 'Unsupported start tag "" at byte offset 2'),
        ("<b>o_O & *", 'Can\'t find end tag corresponding to start tag "b"'),
        ("<b><i>a</b></i>", 'Unmatched end tag at byte offset 7, expected "</i>", found "</b>"'),
        ("a</b>", "Unexpected end tag at byte offset 1"),
        ("a<b", "Unclosed start tag at byte offset 1"),
        ("<span>a</span>", 'must have class "tg-spoiler"'),
        ("<b> </b>\n", "message text is empty"),
        pytest.param("<b>a</b> " * 101, "entities_too_long", id="101 entities"),
    ],
)
async def test_broken_html_is_refused(bot, anna, html, words):
    with refused(words):
        await bot.send_message(anna.id, html, parse_mode="HTML")
    assert anna.chat.messages == []


async def test_lengths_count_utf16_units_after_parsing(bot, anna):
    await bot.send_message(anna.id, f"<b>{'🃏' * 2048}</b>", parse_mode="HTML")
    with refused("message is too long"):
        await bot.send_message(anna.id, "🃏" * 2048 + "a")
    await bot.send_photo(anna.id, picture(), caption="🃏" * 512)
    with refused("message caption is too long"):
        await bot.send_photo(anna.id, picture(), caption="🃏" * 512 + "a")
    assert len(anna.chat.messages) == 2


async def test_keyboard_limits(bot, anna):
    await bot.send_message(anna.id, "full", reply_markup=keys(*["abcdefgh"] * 12, ["é" * 32] * 4))
    assert len(anna.chat.last.buttons) == 100
    for markup, words in [
        (keys(["é" * 32 + "a"]), "button_data_invalid"),
        (keys("abcdefghi"), "reply markup is too long"),
        (keys(*["a"] * 101), "reply markup is too long"),
        (keys(*[["a" * 64]] * 90), "reply markup is too long"),
        (InlineKeyboardMarkup([[InlineKeyboardButton("a")]]), "text buttons are unallowed"),
    ]:
        with refused(words):
            await bot.send_message(anna.id, "a", reply_markup=markup)


async def test_the_keyboard_is_echoed_and_dropped_by_an_edit_without_one(bot, anna):
    red = InlineKeyboardButton("Discard 7♠", callback_data="d", style="danger")
    markup = InlineKeyboardMarkup([[red, InlineKeyboardButton("Rules", url="https://a.example")]])
    sent = await bot.send_message(anna.id, "123", reply_markup=markup, disable_notification=True)
    shown = anna.chat.last
    assert sent.reply_markup == markup
    assert (shown.text, shown.silent, shown.button("Discard").style) == ("123", True, "danger")
    assert shown.find(re.compile("^R")).url == "https://a.example"
    with refused("message is not modified"):
        await sent.edit_text("123", reply_markup=markup)
    await sent.edit_reply_markup(keys("a"))
    assert shown.labels == ["a"]
    await sent.edit_text("123")
    assert (shown.keyboard, shown.version) == ((), 3)


async def test_photos_are_uploaded_reused_and_edited(tg, bot, anna):
    first, second = picture(), picture(50, 20, "JPEG")
    sent = await bot.send_photo(anna.id, first, caption="<b>a</b>", parse_mode="HTML")
    assert (sent.caption, sent.caption_entities[0].type) == ("a", "bold")
    with refused("there is no text in the message to edit"):
        await sent.edit_text("b")
    await sent.edit_caption("b")
    assert (anna.chat.last.text, anna.chat.last.photo) == ("b", first)

    text = await bot.send_message(anna.id, "words")
    with refused("there is no caption"):
        await text.edit_caption("b")
    edited = await text.edit_media(InputMediaPhoto(second, caption="c"))
    assert (edited.photo[-1].width, edited.photo[-1].height, edited.text) == (50, 20, None)
    await text.edit_media(InputMediaPhoto(sent.photo[-1].file_id))
    assert (anna.chat.last.text, anna.chat.last.photo) == ("", first)
    with refused("message is not modified"):
        await text.edit_media(InputMediaPhoto(sent.photo[-1].file_id))
    await bot.send_photo(anna.id, edited.photo[-1].file_id)
    assert anna.chat.last.photo == second
    assert [call.method for call in tg.calls if call.uploaded] == ["sendPhoto", "editMessageMedia"]


async def test_photo_limits(bot, anna):
    for photo, words in [
        (picture(210, 10), "photo_invalid_dimensions"),
        (picture()[:16] + (5001).to_bytes(4) * 2, "photo_invalid_dimensions"),
        (picture() + bytes(10 * 1024 * 1024), "too big for a photo"),
        (b"no picture", "image_process_failed"),
        ("unknown-id", "wrong file identifier"),
    ]:
        with refused(words):
            await bot.send_photo(anna.id, photo)


async def test_documents_keep_their_name_and_bytes(bot, anna):
    sent = await bot.send_document(anna.id, b"{}", filename="partita è.json")
    document = anna.chat.last.document
    assert (document.name, document.data) == (sent.document.file_name, b"{}")
    assert document.name == "partita è.json"


async def test_what_cannot_be_edited_or_deleted(bot, anna, group, clock):
    theirs = anna.say(group, "hello")
    with refused("message can't be edited"):
        await bot.edit_message_text("a", group.id, theirs.id)
    with refused("message can't be deleted"):
        await bot.delete_message(group.id, theirs.id)
    gone, old = await bot.send_message(anna.id, "a"), await bot.send_message(anna.id, "b")
    await gone.delete()
    with refused("message to edit not found"):
        await gone.edit_text("c")
    with refused("message to delete not found"):
        await gone.delete()
    with refused("message to be replied not found"):
        await gone.reply_text("c", do_quote=True)
    clock.time += 48 * 3600
    with refused("message can't be deleted for everyone"):
        await old.delete()
    await old.edit_text("c")
    assert [message.text for message in anna.chat.messages] == ["c"]


async def test_only_supergroups_number_their_own_messages(tg, bot, anna, group):
    big = tg.group("Big", [anna], supergroup=True)
    chats = [anna.chat, big, group, big, anna.chat]
    a, b, c, d, e = [(await bot.send_message(chat.id, "a")).message_id for chat in chats]
    assert (c, e) == (a + 1, a + 2)
    assert (b, d) == (2, 3)


async def test_json_bodies_and_bad_bodies(tg, anna):
    url = f"{tg.base_url}{tg.token}/sendmessage"
    markup = keys("a").to_dict()
    async with aiohttp.ClientSession() as http:
        for given in (markup, keys("a").to_json()):
            body = {"chat_id": str(anna.id), "text": "1", "reply_markup": given}
            async with http.post(url, json=body) as response:
                assert (await response.json())["result"]["reply_markup"] == markup
        for body in (b"{", b"[]", b'{"chat_id": 1, "text": []}', b"\xff"):
            headers = {"Content-Type": "application/json"}
            async with http.post(url, data=body, headers=headers) as response:
                assert (response.status, (await response.json())["ok"]) == (400, False)


async def test_the_log_holds_what_people_were_shown(tg, bot, anna, bruno, clock):
    await bot.send_message(anna.id, "<b>7♠</b>", parse_mode="HTML", reply_markup=keys(["K♦"]))
    with refused("chat not found"):
        await bot.send_message(12345, "lost")
    (call,) = tg.calls_to(anna.chat)
    assert (call.time, call.method, call.status) == (clock.time, "sendMessage", 200)
    assert (call.text, call.labels, call.params["text"]) == ("7♠", ["K♦"], "<b>7♠</b>")
    assert [(call.chat_id, call.text) for call in tg.refused] == [(12345, "")]


async def test_waiting_for_a_chat(bot, anna):
    with pytest.raises(TimeoutError, match="nothing changed"):
        await anna.chat.changed(within=0.01)
    changed = anna.chat.changed()
    waiting = asyncio.create_task(anna.chat.wait_for("turn", button="Draw"))
    await bot.send_message(anna.id, "Your turn, but with no button")
    await bot.send_message(anna.id, "Other words", reply_markup=keys(["Draw two"]))
    assert not waiting.done()
    await bot.send_message(anna.id, "Your turn", reply_markup=keys(["Draw two"]))
    assert await changed
    turn = await waiting
    assert (turn.text, turn.labels) == ("Your turn", ["Draw two"])
    assert turn is await anna.chat.wait_for(lambda message: message.keyboard)
    with pytest.raises(TimeoutError, match="Your turn"):
        await anna.chat.wait_for(after=turn, within=0.01)
