"""Evenings for tests: with a club around them, or as a bare table."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from bot.demo.demo import NAMES
from bot.rhum import replay
from bot.table import actions
from bot.table.evening import course
from bot.table.evening.scale import GAPS
from bot.table.evening.state import BREAK, TIME_LIMITS
from bot.table.people import BOT
from bot.table.step import Step
from tests.support.tables import act, lobby


def sign_ups(people, circle=False, begins=None):
    """People numbered from 1 have signed up. Game time is Unix time."""
    step = Step(lobby(0, circle), 0, Random(0))
    course.announce(step, begins)
    table = step.table
    for person in range(1, people + 1):
        table = act(table, actions.Join(person))
    return table


def first_round(people, circle=False):
    return act(act(sign_ups(people, circle), actions.Start(1)), actions.Tick(BOT))


def dealt(evening, seating):
    step = Step(replace(lobby(0), circle=evening.circle), 0, Random(seating.table))
    course.deal(step, evening, seating)
    return step.table


def round_table(people):
    """One of an evening's tables, at its first cut, with two to four people numbered from 1."""
    evening = first_round(5)
    who = tuple(seat + 1 if seat < people else -1 - seat for seat in range(4))
    seating = replace(evening.evening.open_tables[0], who=who)
    return dealt(
        replace(evening, evening=replace(evening.evening, seatings=((seating,),))), seating
    )


def count_from(records):
    """Each name's victory points and difference, from exported records alone."""
    points, differences = Counter(), Counter()
    for played in map(replay, records):
        totals, gaps = played.match.totals, GAPS[played.match.rules.hands]
        assert played.match.winner is not None
        for seat, name in enumerate(played.players):
            lead = totals[seat % 2] - totals[1 - seat % 2]
            steps = sum(abs(lead) > gap for gap in gaps)
            points[name] += 10 + (steps if lead > 0 else -steps)
            differences[name] += lead
    return {name: (points[name], differences[name]) for name in points if "🤖" not in name}


def standings_in(message):
    """Each name's victory points and difference, as a message lists them."""
    lines = message.text.partition("(score difference)\n")[2].partition("\n\n")[0].splitlines()
    rows = (line.replace("−", "-").split() for line in lines)
    return {name: (int(points), int(lead.strip("()"))) for _, name, points, lead in rows}


class AnEvening:
    """An evening in a `home`."""

    def __init__(self, home, users):
        self.home, self.club, self.users = home, home.club, users

    @classmethod
    async def signed_up(cls, home, people=5, when="", pictures=False, one_hand=True):
        users = await home.gather(
            NAMES[:people] if isinstance(people, int) else people, pictures=pictures
        )
        await home.say(users[0], f"/evening {when}".strip())
        for user in users[1:]:
            await home.say(user, "/join")
        if one_hand:
            table = await home.table()
            await home.club.service.tables.act(table.id, actions.SetFormat(table.queue[0], 5))
            await home.club.settle()
        return cls(home, users)

    @classmethod
    async def begun(cls, home, people=5, **how):
        evening = await cls.signed_up(home, people, **how)
        await home.tap(evening.users[0], "Begin now")
        await home.club.look()
        return evening

    async def state(self):
        return (await self.home.table()).evening

    async def key(self, user):
        return (await self.club.service.profiles.find(user.id)).key

    async def table_of(self, user):
        table_id = (await self.state()).table_of(await self.key(user))
        return table_id and await self.club.service.tables.get(table_id)

    async def tables(self):
        ids = [seating.table for seatings in (await self.state()).seatings for seating in seatings]
        return await self.club.service.tables.readable(ids)

    def message(self, user=None):
        return self.home.find(user or self.users[0], button="Leave")

    async def play_round(self, users=None):
        """By taps in the chat, until every table has a result."""
        for _ in range(600):
            if not (await self.state()).open_tables:
                return
            if not await self.club.tap_once(users or self.users):
                await self.club.wait(10)
        raise AssertionError("the round does not end")

    async def run_out_the_time(self):
        """Nobody plays. One jump costs each table's player on turn no more than that turn."""
        await self.club.wait(TIME_LIMITS[(await self.state()).hands])
        while (await self.state()).open_tables:
            await self.club.wait(1)

    async def next_round(self):
        await self.run_out_the_time()
        await self.club.wait(BREAK)
