"""One signed-in page: it is kept in step with the table that it shows."""

import asyncio

import msgspec

from bot.chat.rendering.audiences import Audiences
from bot.i18n.translator import Translator
from bot.screens.audience import Audience
from bot.screens.live_table.frame import frame
from bot.service.live_table import LiveTable
from bot.table.feedback import Refused
from bot.table.people import Key, Person
from bot.web.live_table import messages
from bot.web.live_table.channel import Channel


class Session:
    def __init__(
        self, channel: Channel, tables: LiveTable, audiences: Audiences, person: Person
    ) -> None:
        self.channel, self.tables, self._audiences = channel, tables, audiences
        self.person = person
        self.table = ""  # the id of the table on show
        self.seat = 0
        self.tablemates: list[Key] = []  # who sees this person's reactions: nobody, for a watcher
        self._listed: dict[str, messages.Listing] = {}
        self._changed: set[str] = set()
        self._wake, self._drawing = asyncio.Event(), asyncio.Lock()
        self._sent: object = None

    @property
    def key(self) -> Key:
        return self.person.key

    @property
    def translator(self) -> Translator:
        return self._audiences.plain(self.person).translator

    async def audience(self) -> Audience:
        return await self._audiences.by_id(self.person, self.table)

    async def begin(self, table_id: str) -> None:
        """Shows the named table, or else one that is waiting for this person, if there is one."""
        for other in await self.tables.table_ids(self.key):
            await self._list(other)
        first = max(self._listed.values(), key=lambda listing: listing.awaited, default=None)
        await self.watch(table_id or (first.table if first else ""))
        self.channel.send(messages.Tables(tuple(self._listed.values())))

    async def watch(self, table_id: str) -> None:
        async with self._drawing:
            await self.tables.check_access(self.key, table_id)
            self.leave()
            self.table = table_id
            await self._draw()

    def leave(self) -> None:
        self.tables.leave(self.key, self.table, self)

    def changed(self, table_id: str) -> None:
        self._changed.add(table_id)
        self._wake.set()

    async def follow(self) -> None:
        """Sends a frame after each change. Changes that come close together make one."""
        while True:
            await self._wake.wait()
            self._wake.clear()
            await self.catch_up()

    async def catch_up(self) -> None:
        async with self._drawing:
            changed, self._changed, before = self._changed, set(), dict(self._listed)
            try:
                for table_id in changed:
                    await self._list(table_id)
                if self.table in changed:
                    await self._draw()
            except Refused:
                self.channel.refuse("no_seat")
            if self._listed != before:
                self.channel.send(messages.Tables(tuple(self._listed.values())))

    async def _list(self, table_id: str) -> None:
        if (listed := await self.tables.listed(self.key, table_id)) is None:
            self._listed.pop(table_id, None)
            return
        known = self._listed.get(table_id)
        place = known.place if known else await self._audiences.place_by_id(self.person, table_id)
        self._listed[table_id] = messages.Listing(
            table_id, place, listed.awaited, listed.home == self.key
        )
        if listed.follows and listed.follows == self.table:
            # A rematch has begun while the player was looking at the result.
            self.leave()
            self.table = table_id

    async def _draw(self) -> None:
        self.person = person = await self.tables.person(self.person.chat_id)
        snapshot, audience = await self.tables.snapshot(person, self.table), await self.audience()
        shown = frame(snapshot.view, snapshot.last_hand, snapshot.order, audience, snapshot.hands)
        self.seat, language = shown.seat, audience.translator.language
        players = [s.person for s in snapshot.view.seats if s.person and not s.open]
        self.tablemates = [*players, *snapshot.view.queue] if self.key in players else []
        preferences = messages.Preferences(person.muted, person.silent, person.large, person.calm)
        content = (language, preferences, msgspec.json.encode(shown))
        # An unchanged frame is not sent: it would tell of a rival's hidden tap.
        if content != self._sent:
            self._sent = content
            self.channel.send(messages.Table(self.tables.now(), language, preferences, shown))
