"""The bot keeps to the manual's rates, calls first for those who wait, and starves no kind."""

import asyncio
from collections import Counter

import pytest

from bot.chat.outbound.rate_limits import (
    ALL_CALLS,
    SECOND,
    BotRateLimiter,
    ChatRateLimiter,
    Priority,
)
from tests.support.clock import ManualClock


class Line:
    def __init__(self):
        self.clock, self.granted = ManualClock(), []
        self.limiter = BotRateLimiter(self.clock, True)

    def ask(self, priority, times=1):
        for _ in range(times):
            ticket = self.limiter.ask(priority, lambda: self.granted.append(priority))
            self.granted += [priority] * ticket.granted
        return ticket

    async def second(self):
        """Those granted in it."""
        before = len(self.granted)
        await asyncio.sleep(0)
        self.clock.advance(SECOND)
        for _ in range(3):
            await asyncio.sleep(0)
        return Counter(self.granted[before:])


@pytest.fixture
async def line():
    line = Line()
    running = asyncio.create_task(line.limiter.run())
    yield line
    running.cancel()


@pytest.mark.parametrize("lesser", [Priority.LASTING, Priority.WAITING, Priority.BULK])
async def test_an_answer_does_not_wait_behind_anything_less_urgent(line, lesser):
    line.ask(lesser, 5000)
    for _ in range(5):
        assert line.ask(Priority.ANSWER).granted
        assert (await line.second())[lesser] >= 20


async def test_onlookers_get_three_calls_a_second_at_most_and_a_few_in_the_busiest(line):
    line.ask(Priority.ONLOOKERS, 5000)
    assert [(await line.second()).total() for _ in range(3)] == [3, 3, 3]
    line.ask(Priority.BULK, 5000)
    total = sum([await line.second() for _ in range(10)], Counter())
    assert 5 < total[Priority.ONLOOKERS] < total[Priority.BULK] / 15


async def test_each_kind_goes_before_the_next_and_none_starves(line):
    for priority in Priority:
        line.ask(priority, 5000)
    seconds = [await line.second() for _ in range(20)]
    assert {second.total() for second in seconds} == {ALL_CALLS}
    total = sum(seconds, Counter())
    assert total[Priority.ANSWER] > 0.8 * total.total()
    assert total[Priority.LASTING] > total[Priority.WAITING] >= total[Priority.BULK] > 5


async def test_a_ticket_that_is_withdrawn_costs_no_call(line):
    line.ask(Priority.ANSWER, ALL_CALLS)
    line.limiter.withdraw(line.ask(Priority.BULK))
    line.ask(Priority.WAITING)
    assert await line.second() == {Priority.WAITING: 1}


def call_times(limiter, group, purposes, now=0.0):
    """When each call is made, if it is made as soon as the limiter allows."""
    times = []
    for purpose in purposes:
        now = max(now, limiter.ready_at(group, purpose))
        limiter.spend(group, purpose, now)
        times.append(now)
    return times


@pytest.mark.parametrize("purposes", [["notice"], ["notice", "notice", "reply", "screen"]])
def test_a_group_gets_18_calls_in_any_minute(purposes):
    times = call_times(ChatRateLimiter(True), True, purposes * 60)
    assert max(sum(start <= time <= start + 60 for time in times) for start in times) == 18


def test_a_private_chat_gets_a_burst_of_8_and_then_1_call_a_second():
    limiter = ChatRateLimiter(True)
    for start in (0, 3600):  # an idle hour earns no longer burst
        times = call_times(limiter, False, ["screen"] * 12, start)
        assert [time - start for time in times] == [0] * 8 + [1, 2, 3, 4]
