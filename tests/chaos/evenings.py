"""A group that plays one evening after another."""

import asyncio
from random import Random

from bot.demo.demo import NAMES
from bot.screens.chat.callback_data import read_tap
from tests.chaos.players import LOOK_AGAIN, Party, Players

ONE_HAND = 5  # in `FORMATS`


def latest_news(group):
    """The evening's live message, or the podium of one that is over."""
    return group.find(lambda message: message.find("Leave") or "the evening!" in message.text)


class EveningParty(Party):
    def __init__(self, tg, seed, think, address, people=7, on_pages=2):
        users = [tg.user(name) for name in NAMES[:people]]
        Players.__init__(self, users, Random(f"{seed} evening"), think)
        self.group = tg.group("Evening", self.users, self.users[:1])
        self.places, self._pictures, self.evenings = [self.group], False, []
        self._open_pages(tg, address, on_pages)

    async def sit_down(self):
        await self._start_the_bot()
        self.users[0].command(self.group, "/evening")
        self._note(await self.group.wait_for(button="Leave", within=60))

    def _note(self, message):
        if (table := read_tap(message.button("Leave").data).table) not in self.evenings:
            self.evenings.append(table)

    async def look_up_tables(self, service):
        evenings = [table.evening for table in await service.tables.readable(self.evenings)]
        ids = [s.table for evening in evenings for seatings in evening.seatings for s in seatings]
        tables = await service.tables.readable(ids)
        self.tables, self.opened = [t.id for t in tables], [t.began - 1 for t in tables]

    async def on_show(self, service):
        evening = await service.tables.get(self.evenings[-1])
        evening = await service.tables.latest(evening.home)
        open_ones = [seating.table for seating in evening.evening.open_tables]
        return [evening, *(t for t in await service.tables.readable(open_ones) if t.playing)]

    async def _deal_matches(self):
        asked, host = 0, self.users[0]
        while True:
            await self.awake.wait()
            message = latest_news(self.group)
            if message and message.find("Leave"):
                self._note(message)
                if "Signed up" in message.text:
                    self._sign_up(message)
            elif message and (self.rematches or asked == len(self.evenings)):
                asked = len(self.evenings)
                host.command(self.group, "/evening")
            elif message:
                return
            await asyncio.sleep(2 * LOOK_AGAIN)

    def _sign_up(self, message):
        if missing := [user for user in self.users if user.name not in message.text]:
            for user in missing:
                user.tap(message, "Join")
        elif not message.find("3 rounds · 1 hand each"):
            self.users[0].forge(message, f"cmd:{self.evenings[-1]}:format:{ONE_HAND}:0")
        else:
            self.users[0].tap(message, "Begin now")
