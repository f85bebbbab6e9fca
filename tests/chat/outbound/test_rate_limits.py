"""The bot's calls go to what people are waiting for, and no kind starves."""

import asyncio
from collections import Counter

import pytest

from bot.chat.outbound.rate_limits import ALL_CALLS, SECOND, BotRateLimiter, Priority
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


@pytest.mark.parametrize("lesser", list(Priority)[1:])
async def test_an_answer_does_not_wait_behind_anything_less_urgent(line, lesser):
    line.ask(lesser, 5000)
    for _ in range(5):
        assert line.ask(Priority.ANSWER).granted
        assert (await line.second())[lesser] >= 20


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
