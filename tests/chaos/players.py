"""Groups that play from what they are shown, by buttons or on the page, and note every tap."""

import asyncio
from contextlib import suppress
from random import Random

from bot.screens.callback_data import CardTap, CutTap, OfferTap, RefreshTap, read_tap
from tests.chaos.evidence import Tapped
from tests.chaos.on_the_page import OnThePage
from tests.support.thumb import next_tap

NAMES = ("Anna", "Bruno", "Carla", "Dario")
# People and computers.
SEATINGS = ((3, 0), (4, 0), (2, 1), (3, 1))
TAP_AGAIN = 3  # seconds without a change on the screen
DOUBLE_TAPS = 0.03
_LIVE = (CardTap, CutTap, OfferTap, RefreshTap)


def live_message(user):
    """The newest message that holds this person's hand, or asks for their cut."""
    return user.chat.find(lambda m: any(isinstance(read_tap(b.data), _LIVE) for b in m.buttons))


class Party:
    def __init__(self, tg, number, seed, target, think, address):
        people, self._computers = SEATINGS[number % len(SEATINGS)]
        self.users = [tg.user(name) for name in NAMES[:people]]
        self.group = tg.group(f"Table {number + 1}", self.users, self.users[:1])
        self._pictures = number % 5 == 0
        self._target, self._think, self._rng = target, think, Random(f"{seed} {number}")
        self.tables, self.won = [], set()  # by id, as the buttons name them
        self.opened = []  # when each table's lobby appeared
        self.taps, self.frames, self.results_on_page = [], [], set()
        # None, one, two or all of them are on the live table.
        self._pages = {
            user: OnThePage(self, user, tg, address, self._rng, think)
            for user in self.users[::-1][: (0, 2, 1, 4, 0)[number % 5]]
        }
        self.rematches = True
        self.awake = asyncio.Event()

    async def sit_down(self):
        host, group = self.users[0], self.group
        for user in self.users:
            user.start()
            welcome = await user.chat.wait_for(within=60)
            await user.forge(welcome, f"set:pictures:{self._pictures:d}:null").answered(60)
        host.command(group, "/newgame")
        lobby = await group.wait_for(button="Deal", within=60)
        for user in self.users[1:]:
            await user.tap(lobby, "Join").answered(60)
        for _ in range(self._computers):
            await host.tap(lobby, "Add computer").answered(60)
        # With no turn clock, a move in a person's name can only have come from a tap.
        for setting in (f"pictures:{self._pictures:d}", "clock:0", f"target:{self._target}"):
            await host.forge(lobby, f"set:{setting}:null").answered(60)

    async def play(self):
        """Until a match ends and no rematch is wanted."""
        players = [asyncio.create_task(self._player(user)) for user in self.users]
        try:
            await self._deal_matches()
        finally:
            for player in players:
                player.cancel()
        for outcome in await asyncio.gather(*players, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    async def _deal_matches(self):
        host, group, asked = self.users[0], self.group, 0
        while True:
            await self.awake.wait()
            result, lobby = group.find("🏆", button="Rematch"), group.find(button="Deal")
            if result:
                self.won.add(_table_of(result, "Rematch"))
            if lobby and _table_of(lobby, "Deal") not in self.tables:
                self.tables.append(_table_of(lobby, "Deal"))
                self.opened.append(lobby.date)
            live = group.find(button="My hand")
            if self.tables[-1] in self.won:
                # A rematch that was asked for may still be on its way.
                if not self.rematches and asked < len(self.tables):
                    return
                asked = len(self.tables)
                await self._tap_and_wait(host, result, "Rematch")
            elif lobby and not (live and live.id > lobby.id):
                await self._tap_and_wait(host, lobby, "Deal")
            else:
                await group.changed(within=None)

    async def _tap_and_wait(self, user, message, label):
        user.tap(message, label)
        with suppress(TimeoutError):
            await message.chat.changed(within=TAP_AGAIN)

    async def _player(self, user):
        if user in self._pages:
            await self._pages[user].play()
        while True:
            await asyncio.sleep(self._rng.uniform(0, self._think))
            await self.awake.wait()
            message = live_message(user)
            if not (message and message.text.startswith(("Your turn", "Your cut"))):
                await user.chat.changed(within=None)
                continue
            button, version = next_tap(message, self._rng), message.version
            data = read_tap(button.data)
            double = not isinstance(data, CardTap) and self._rng.random() < DOUBLE_TAPS
            for _ in range(0 if data.table in self.won else 1 + double):
                self.taps.append(Tapped(button.text, data, user.tap(message, button)))
            with suppress(TimeoutError):
                async with asyncio.timeout(TAP_AGAIN):
                    while live_message(user) is message and message.version == version:
                        await user.chat.changed(within=None)


def _table_of(message, label):
    return read_tap(message.button(label).data).table
