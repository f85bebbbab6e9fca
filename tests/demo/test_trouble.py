"""Rate limits, and faults injected on purpose."""

import asyncio
from datetime import timedelta

import pytest
from telegram.error import Forbidden, NetworkError, RetryAfter, TelegramError, TimedOut

from bot.demo import Chaos, StandIn
from tests.support.bot_api import make_bot, refused


def texts(chat):
    return [message.text for message in chat.bot_messages]


async def test_sends_and_edits_share_twenty_a_minute_in_a_group(tg, bot, anna, group, clock):
    tg.limits.enabled = True
    sent = await bot.send_message(group.id, "a")
    for number in range(19):
        clock.time += 1
        await sent.edit_text(str(number))
    with pytest.raises(RetryAfter) as raised:
        await bot.send_message(group.id, "b")
    assert raised.value.retry_after == timedelta(seconds=41)
    await bot.send_message(anna.id, "other chats go on")
    clock.time += 41
    assert await bot.send_message(group.id, "b")


async def test_short_bursts_pass_in_a_chat_and_thirty_a_second_in_all(tg, bot, clock):
    tg.limits.enabled = True
    *people, last = [tg.user(name, started=True) for name in "ABCD"]
    for person in people:
        for _ in range(10):
            await bot.send_message(person.id, "a")
        with pytest.raises(RetryAfter):
            await bot.send_message(person.id, "a")
    with pytest.raises(RetryAfter):
        await bot.send_message(last.id, "a")
    clock.time += 1
    assert await bot.send_message(people[0].id, "a")


async def test_a_fault_hits_only_the_calls_that_it_names(tg, bot, anna, group):
    fault = tg.fail("sendMessage", group, retry_after=7, times=2)
    await bot.send_message(anna.id, "a")
    await bot.get_chat_member(group.id, anna.id)
    for _ in range(2):
        with refused("0:00:07", RetryAfter):
            await bot.send_message(group.id, "a")
    await bot.send_message(group.id, "b")
    tg.fail(
        status=403, description="Forbidden: not today", where=lambda call: "text" in call.params
    )
    await bot.get_me()
    with refused("not today", Forbidden):
        await bot.send_message(group.id, "c")
    assert (fault.hits, texts(group), tg.refused) == (2, ["b"], [])


async def test_a_lost_call_may_or_may_not_have_taken_effect(tg, bot, anna):
    tg.drop()
    tg.drop(after=False)
    for text in ("delivered", "lost"):
        with pytest.raises(NetworkError):
            await bot.send_message(anna.id, text)
    tg.hang()
    with pytest.raises(TimedOut):
        await bot.send_message(anna.id, "given up", read_timeout=0.03)
    await tg.settled()
    assert texts(anna.chat) == ["delivered"]


async def test_a_hanging_call_goes_on_once_cleared(tg, bot, anna):
    fault = tg.hang("sendMessage")
    sending = asyncio.create_task(bot.send_message(anna.id, "a"))
    await fault.hit()
    assert (tg.idle, texts(anna.chat)) == (False, [])
    fault.clear()
    assert (await sending).text == "a"


async def test_going_offline_and_coming_back(tg, bot, anna):
    poll = asyncio.create_task(bot.get_updates(timeout=30))
    await tg.wait_for(lambda: tg.polling)
    await tg.go_offline()
    for call in (poll, bot.get_me()):
        with pytest.raises(NetworkError):
            await call
    anna.say(anna.chat, "a")
    await tg.come_back()
    assert [update.message.text for update in await bot.get_updates()] == ["a"]


async def test_an_update_can_be_repeated(tg, anna, news):
    anna.say(anna.chat, "a")
    (first,) = await news()
    tg.repeat()
    (again,) = await news()
    assert again.to_dict() == first.to_dict()  # updates are equal as soon as their ids are
    assert tg.idle


async def test_chaos_follows_its_seed():
    async def run(seed):
        async with StandIn(limits=False) as tg, make_bot(tg) as bot:
            anna = tg.user("Anna", started=True)
            tg.chaos(Chaos(seed, too_many=0.2, server_error=0.2, lost_before=0.2, lost_after=0.2))
            failed = set()
            for number in range(25):
                try:
                    await bot.send_message(anna.id, str(number))
                except TelegramError:
                    failed.add(str(number))
            return [call.status for call in tg.calls], failed & set(texts(anna.chat))

    statuses, delivered_unawares = await run(1)
    assert {0, 200, 429} < set(statuses)
    assert delivered_unawares
    assert await run(1) == (statuses, delivered_unawares)
    assert await run(2) != (statuses, delivered_unawares)


async def test_chaos_repeats_and_reorders_updates_but_loses_none(tg, bot, anna):
    tg.chaos(Chaos(1, repeat=0.3, reorder=0.3, hold=0.005))
    for number in range(20):
        anna.say(anna.chat, str(number))
    heard, offset = [], 0
    while not tg.idle:
        for update in await bot.get_updates(offset):
            heard.append(int(update.message.text))
            offset = max(offset, update.update_id + 1)
    first_times = list(dict.fromkeys(heard))
    assert len(heard) > 20
    assert first_times != sorted(first_times) == list(range(20))


async def test_calls_are_counted_with_the_log_off():
    async with StandIn(log=False) as tg, make_bot(tg):
        assert (tg.calls, tg.counts) == ([], {"getMe": 1})
