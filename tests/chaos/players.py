"""Groups that play from what they are shown, by buttons or on the page, and note every tap."""

import asyncio
from contextlib import suppress
from random import Random

from bot.screens.chat.callback_data import CardTap, CutTap, OfferTap, RefreshTap, read_tap
from tests.chaos.evidence import Tapped
from tests.chaos.on_the_page import OnThePage
from tests.support.circles import link_in
from tests.support.club import MORE, RIVALS
from tests.support.thumb import next_tap

NAMES = ("Anna", "Bruno", "Carla", "Dario", "Elena")
# People and computers.
SEATINGS = ((3, 0), (4, 0), (2, 1), (3, 1))
TAP_AGAIN = 3  # seconds without a change on the screen
LOOK_AGAIN = 0.6  # seconds, for the next lobby or result. Any sooner would be a double tap
DOUBLE_TAPS = 0.03
_LIVE = (CardTap, CutTap, OfferTap, RefreshTap)


def is_live(message):
    """Whether it is a group's table, or holds a person's hand, or asks for their cut."""
    if message.chat.type != "private":
        return "My hand" in message.labels
    return any(isinstance(read_tap(button.data), _LIVE) for button in message.buttons)


def live_message(user):
    return user.chat.find(is_live)


class Players:
    """What all who play have in common: they tap, and note what they did and saw."""

    def __init__(self, users, rng, think):
        self.users, self._rng, self._think, self._pages = users, rng, think, {}
        self.tables, self.won = [], set()  # by id, as the buttons name them
        self.opened = []  # when each table's lobby appeared
        self.taps, self.frames, self.results_on_page = [], [], set()
        self.rematches = True
        self.awake = asyncio.Event()

    async def look_up_tables(self, service):
        """Those who cannot read their tables' ids off their screens find them here."""

    def tap_and_note(self, user, message, button):
        self.taps.append(Tapped(button.text, read_tap(button.data), user.tap(message, button)))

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
                self.tap_and_note(user, message, button)
            with suppress(TimeoutError):
                async with asyncio.timeout(TAP_AGAIN):
                    while live_message(user) is message and message.version == version:
                        await user.chat.changed(within=None)


class Party(Players):
    def __init__(self, tg, number, seed, target, think, address):
        # Some are five, so that one always waits and watches; and half of those have no group.
        people, self._computers = (5, 0) if number % 5 in (2, 4) else SEATINGS[number % 4]
        if number % 7 == 3:  # head to head
            people, self._computers = 2, 0
        super().__init__(
            [tg.user(name) for name in NAMES[:people]], Random(f"{seed} {number}"), think
        )
        circle = number % 5 == 2
        self.group = None if circle else tg.group(f"Table {number + 1}", self.users, self.users[:1])
        self.places = [user.chat for user in self.users] if circle else [self.group]
        self._pictures = number % 5 == 0
        self._target = target
        # None, one, two or all of them are on the live table.
        self._open_pages(tg, address, (0, 2, 2, 4, 1)[number % 5])

    def _open_pages(self, tg, address, people):
        self._pages = {
            user: OnThePage(self, user, tg, address, self._rng, self._think)
            for user in self.users[::-1][:people]
        }

    async def on_show(self, service):
        """The tables whose messages its chats should have now."""
        first = await service.tables.get(self.tables[0])
        return [await service.tables.latest(first.home)]

    async def _start_the_bot(self):
        for user in self.users:
            user.start()
            welcome = await user.chat.wait_for(within=60)
            await user.forge(welcome, f"set:pictures:{self._pictures:d}:null").answered(60)

    async def sit_down(self):
        host, group = self.users[0], self.group
        await self._start_the_bot()
        if group:
            host.command(group, "/newgame")
        else:
            host.forge(host.chat.last, "friends:False")
        lobby = await self.places[0].wait_for(button="Deal", within=60)
        for user in self.users[1:]:
            if group:
                await user.forge(lobby, f"join:{_table_of(lobby, 'Deal')}:null").answered(60)
            else:
                await user.chat.wait_for(after=user.open(link_in(lobby)), within=60)
        await host.tap(lobby, MORE).answered(60)
        await self.places[0].wait_for(button="Classic", within=60)
        home = lobby.button("Classic").data.partition("set:")[0]
        for _ in range(self._computers):
            await host.tap(lobby, "Add computer").answered(60)
        # With no turn clock, a move in a person's name can only have come from a tap.
        for setting in (f"pictures:{self._pictures:d}", "clock:0", f"target:{self._target}"):
            await host.forge(lobby, f"{home}set:{setting}:null").answered(60)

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

    def _newest(self, button, *text):
        """By table: each place's newest message with this button."""
        found = filter(None, (place.find(*text, button=button) for place in self.places))
        return {_table_of(message, button): message for message in found}

    async def _deal_matches(self):
        asked = 0
        while True:
            await self.awake.wait()
            results, lobbies = self._newest("Rematch", "🏆"), self._newest("Deal")
            self.won.update(results)
            for table, lobby in lobbies.items():
                if table not in self.tables:
                    self.tables.append(table)
                    self.opened.append(lobby.date)
            table = self.tables[-1]
            if table in self.won:
                # A rematch that was asked for may still be on its way.
                if not self.rematches and asked < len(self.tables):
                    return
                asked = len(self.tables)
                self._tap(results[table], "Rematch")
            elif table in lobbies and not (self.taps and self.taps[-1].data.table == table):
                asking = self._newest(RIVALS).get(table)
                self._tap(asking or lobbies[table], RIVALS if asking else "Deal")
            await asyncio.sleep(LOOK_AGAIN)

    def _tap(self, message, label):
        """In a group by anyone, since whoever sat last time may be waiting now."""
        user = self._rng.choice(self.users) if self.group else message.chat.user
        user.tap(message, label)


def _table_of(message, label):
    return read_tap(message.button(label).data).table
