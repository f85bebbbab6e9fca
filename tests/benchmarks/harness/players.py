"""The people at a table. `ready` waits until they see their next button, and `tap` taps it."""

import asyncio
from itertools import cycle
from time import perf_counter

from bot.chat.double_taps import WINDOW
from tests.benchmarks.harness.turns import taps_of_turn

PATIENCE = 60  # seconds


async def _tap(user, message, data):
    """Returns the time of the first answer."""
    answer = await user.forge(message, data).answered(PATIENCE)
    answered = perf_counter()
    if "double tap" in answer.text:  # no person is as quick as these players
        await asyncio.sleep(WINDOW + 0.1)
        await user.forge(message, data).answered(PATIENCE)
    return answered


class Tapping:
    user = message = data = None

    async def ready(self):
        raise NotImplementedError

    async def tap(self):
        """Returns once the tap is answered and the message edited, with the time of the answer."""
        message, seen = self.message, self.message.version
        answered = await _tap(self.user, message, self.data)
        while message.version == seen and not message.deleted:
            await message.chat.changed(within=PATIENCE)
        return answered


class AtBaseline(Tapping):
    def __init__(self, user):
        self.user = user

    async def wake(self):
        self.user.start()
        self.message = await self.user.chat.wait_for(within=PATIENCE)
        self._buttons = cycle(self.message.buttons)

    async def ready(self):
        self.data = next(self._buttons).data


class Playing(Tapping):
    """Whole turns, hand after hand and match after match."""

    def __init__(self, group, users, keys, home):
        self.group, self.home, self.reader = group, home, None
        self._users, self._taps = dict(zip(keys, users, strict=True)), []

    async def wake(self):
        """Have the bot load the table and show it in every chat."""
        for user in self._users.values():
            user.command(user.chat, "/hand")
        user.command(self.group, "/table")
        for chat in (self.group, *(user.chat for user in self._users.values())):
            await chat.wait_for(within=PATIENCE)

    async def ready(self):
        await self._plan()
        self.data = self._taps.pop(0)
        while True:
            self.message = await self.user.chat.wait_for(self._leads_on, within=PATIENCE)
            if any(button.data == self.data for button in self.message.buttons):
                return
            await self._press(self.user, self.message, "More »")

    def _leads_on(self, message):
        wanted = (self.data, self._turn_page)
        return any((button.data or "").startswith(wanted) for button in message.buttons)

    async def _plan(self):
        """Once a turn's taps have run out, wait for the next person's, and decide on theirs."""
        while not self._taps:
            seen, table = self.group.version, self.reader.latest(self.home)
            if table.phase == "over":
                await self._rematch(table)
            elif table.computer_to_act:
                await self.group.changed(seen, PATIENCE)
            else:
                self.user = self._users[table.seats[table.to_act].person]
                self._turn_page, self._taps = f"page:{table.id}:{table.turn}:", taps_of_turn(table)

    async def _rematch(self, table):
        user = next(iter(self._users.values()))
        result = await self.group.wait_for(
            lambda message: any(b.data == f"rematch:{table.id}" for b in message.buttons),
            within=PATIENCE,
        )
        await user.tap(result, "Rematch").answered(PATIENCE)
        lobby = await self.group.wait_for(button="Deal", after=result, within=PATIENCE)
        await _tap(user, lobby, lobby.button("Deal").data)

    async def _press(self, user, message, label):
        seen = message.version
        await user.tap(message, label).answered(PATIENCE)
        await user.chat.wait_for(lambda _: message.version > seen, within=PATIENCE)
