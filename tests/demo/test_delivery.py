"""Long polling and webhooks."""

import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from telegram.error import Conflict, InvalidToken

from tests.support.bot_api import keys, make_bot, refused


async def test_updates_come_again_until_confirmed(tg, bot, anna):
    poll = asyncio.create_task(bot.get_updates(timeout=30))
    await tg.wait_for(lambda: tg.polling)
    anna.say(anna.chat, "a")
    (first,) = await poll
    anna.say(anna.chat, "b")
    (again,) = await bot.get_updates(limit=1)
    assert again.to_dict() == first.to_dict()  # updates are equal as soon as their ids are
    (second,) = await bot.get_updates(offset=first.update_id + 1)
    assert (first.message.text, second.message.text) == ("a", "b")
    assert not tg.idle
    assert await bot.get_updates(offset=second.update_id + 1) == ()
    await tg.settled()
    assert tg.idle


async def test_taps_expire_before_messages(bot, anna, clock):
    await bot.send_message(anna.id, "a", reply_markup=keys("a"))
    anna.tap(anna.chat.last, "a")
    anna.say(anna.chat, "b")
    clock.time += 149
    assert len(await bot.get_updates()) == 2
    clock.time += 2
    assert [update.message.text for update in await bot.get_updates()] == ["b"]
    clock.time += 24 * 3600
    assert await bot.get_updates() == ()


async def test_allowed_updates_persist(bot, anna):
    await bot.get_updates(allowed_updates=["message"])
    await bot.get_updates()
    anna.edit(anna.say(anna.chat, "a"), "b")
    assert [update.message.text for update in await bot.get_updates()] == ["a"]


async def test_a_second_poll_ends_the_first(tg, bot):
    first = asyncio.create_task(bot.get_updates(timeout=30))
    await tg.wait_for(lambda: tg.polling)
    await bot.get_updates()
    with refused("terminated by other getUpdates request", Conflict):
        await first


async def test_wrong_tokens_and_unknown_methods(tg, bot):
    for token in ("1:wrong", "malformed"):
        with pytest.raises(InvalidToken):
            async with make_bot(tg, token):
                pass
    with pytest.raises(InvalidToken):
        await bot.send_dice(1)
    tg.revoke_token()
    with pytest.raises(InvalidToken):
        await bot.get_me()
    assert [call.status for call in tg.refused] == [401, 404, 404, 401]


async def test_a_webhook_gets_retries_in_order_and_hands_back_to_polling(tg, bot, anna):
    seen, statuses = [], [503, 500, 200, 200]

    async def receive(request):
        text = (await request.json())["message"]["text"]
        seen.append((text, request.headers["X-Telegram-Bot-Api-Secret-Token"]))
        return web.Response(status=statuses.pop(0) if statuses else 503)

    async with RawTestServer(receive) as server:
        url = str(server.make_url("/hook"))
        anna.say(anna.chat, "a")
        await bot.set_webhook(url, secret_token="s3cret")
        anna.say(anna.chat, "b")
        await tg.settled()
        assert seen == [(text, "s3cret") for text in "aaab"]
        with refused("can't use getUpdates method while webhook is active", Conflict):
            await bot.get_updates()
        anna.say(anna.chat, "c")
        info = await bot.get_webhook_info()
        assert (info.url, info.pending_update_count) == (url, 1)
        assert "Wrong response" in info.last_error_message
        await bot.delete_webhook()
    assert [update.message.text for update in await bot.get_updates()] == ["c"]


async def test_a_webhook_must_be_on_loopback_with_a_plain_secret(tg, bot):
    # No update is waiting, so nothing could be sent even if one of these were accepted.
    for url in ("https://bot.invalid/hook", "nonsense", "http://[", tg.url.replace("http", "ftp")):
        with refused("bad webhook"):
            await bot.set_webhook(url)
    with refused("secret token contains unallowed characters"):
        await bot.set_webhook(tg.url, secret_token="a b")
    assert not (await bot.get_webhook_info()).url
