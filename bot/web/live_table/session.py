"""One signed-in page: it is kept in step with the table that it shows, or with the start screen."""

import asyncio
from contextlib import suppress

from bot.chat.rendering.audiences import Audiences
from bot.i18n.translator import Translator
from bot.screens.audience import Audience
from bot.screens.links import circle_in, is_invitation, table_in
from bot.screens.wording.names import tidy
from bot.screens.wording.phrases import feedback_text
from bot.service.live_table import LiveTable, OwnTable
from bot.table.feedback import Feedback, Refused
from bot.table.people import Key, Person
from bot.web.live_table import messages
from bot.web.live_table.channel import Channel
from bot.web.live_table.frames import Frames, PublicParts
from bot.web.live_table.messages import START
from bot.web.live_table.subscriptions import Subscriptions


class Session:
    def __init__(
        self,
        channel: Channel,
        tables: LiveTable,
        audiences: Audiences,
        subscriptions: Subscriptions["Session"],
        public_parts: PublicParts,
        person: Person,
    ) -> None:
        self.channel, self.tables, self._audiences = channel, tables, audiences
        self._subscriptions, self.person = subscriptions, person
        self.table = START  # or the id of the table on show
        self.seat = 0
        self.tablemates: list[Key] = []  # who sees this person's reactions: nobody, for a watcher
        self._home: Key | None = None  # of the table on show
        self._listed: dict[str, tuple[Key, messages.Listing]] = {}  # each with its home
        self._changed: set[str] = set()
        self._wake, self._drawing = asyncio.Event(), asyncio.Lock()
        self._frames = Frames(public_parts)
        self._list_sent: messages.Tables | None = None

    @property
    def key(self) -> Key:
        return self.person.key

    @property
    def translator(self) -> Translator:
        return self._audiences.plain(self.person).translator

    async def audience(self) -> Audience:
        return await self._audiences.by_id(self.person, self.table)

    async def begin(self, table_id: str, link: str) -> None:
        """Shows the named table; or else the link's; or else one that waits for this person.

        `link` is a `start_param`. Anyone can type one, so it only says which table to ask for.
        """
        async with self._drawing:
            await self._refresh_person()
            try:
                await self._go_to(table_id or await self._choose(link))
            except Refused as refusal:
                await self._go_to_start(refusal.feedback, link)
            self._send_list()

    async def _choose(self, link: str) -> str:
        visitors, kind = self.tables.visitors, link.partition("-")[0]
        if not link:
            own = await self.tables.table_ids(self.key)
            listed = {t: await self.tables.listed(self.person, t, self.key) for t in own}
            awaited = {table_id: one.awaited for table_id, one in listed.items() if one}
            return max(awaited, key=awaited.__getitem__, default=START)
        if kind == "circle":
            table_id = await visitors.invited_to_circle(self.person, *circle_in(link))
        else:
            table_id = await visitors.invited_to_table(self.person, *table_in(link))
        if kind != "watch":
            await self._refresh_person()
            with suppress(Refused):  # they then watch, and a touch on a chair says why
                await visitors.take_free_chair(self.person, table_id)
        return table_id

    async def watch(self, table_id: str) -> None:
        async with self._drawing:
            await self._go_to(table_id)
            self._send_list()

    async def _go_to(self, table_id: str) -> None:
        await self._refresh_person()
        if table_id == START:
            await self.tables.visitors.check_served(self.person)
            await self._go_to_start()
            return
        table_id = await self.tables.in_place_of(self.person, table_id)
        await self._move(table_id, await self.tables.home_of(self.person, table_id))
        await self._draw()

    async def _go_to_start(self, why: Feedback | None = None, link: str = "") -> None:
        """Someone whom the door keeps out is sent to the chat instead, where the host is asked."""
        audience = self._audiences.plain(self.person)
        _ = audience.translator
        note = feedback_text(why, _) if why else ""
        try:
            await self.tables.visitors.check_served(self.person)
        except Refused:
            self.channel.refuse(
                "door", note, audience.link(link if is_invitation(link) else "hand")
            )
            return
        deals = tuple(
            messages.Deal(home, (tidy(title, 32) or _("Your group")) if home else _("My own deal"))
            for home, title in await self.tables.visitors.deals_to_try(self.person)
        )
        await self._move(START, None)
        self.channel.send(messages.Start(_.language, note, deals))

    async def _move(self, table_id: str, home: Key | None) -> None:
        self.leave()
        if table_id != self.table:
            self._frames.forget()
            self.tablemates = []
        self.table, self._home, self._listed = table_id, home, {}
        self._subscribe()
        # All is listed now. Listed at its next change, a table would tell of a hidden tap.
        near = await self.tables.visitors.games_near(self.person, home)
        for other in dict.fromkeys((*await self.tables.table_ids(self.key), *near)):
            await self._list(other)

    def leave(self) -> None:
        self.tables.leave(self.key, self.table, self)

    def end(self) -> None:
        self.leave()
        self._subscriptions.renew(self, ())

    def _subscribe(self) -> None:
        homes = [self._home] if self._home else [home for home, _ in self._listed.values()]
        self._subscriptions.renew(self, (self.key, *homes))

    async def _refresh_person(self) -> None:
        try:
            self.person = await self.tables.visitors.latest(self.person)
        except Refused as refusal:
            self.channel.refuse("door", feedback_text(refusal.feedback, self.translator))
            raise
        self._subscribe()

    def changed(self, table_id: str | None) -> None:
        """With no id, it is whatever is on show."""
        self._changed.update([table_id] if table_id else [self.table, *self._listed])
        self._wake.set()

    async def follow(self) -> None:
        """Sends a frame after each change. Changes that come close together make one."""
        while True:
            await self._wake.wait()
            self._wake.clear()
            await self.catch_up()

    async def catch_up(self) -> None:
        async with self._drawing:
            changed, self._changed = self._changed, set()
            if not changed:
                return
            await self._refresh_person()
            for table_id in changed - {START}:
                new, listed = table_id not in self._listed, await self._list(table_id)
                if listed and new and listed.summons and self._home in (None, listed.home):
                    await self._move(table_id, listed.home)
                elif listed and listed.follows == self.table:
                    # A rematch has begun while they were looking at the result.
                    self.leave()
                    self.table = table_id
            try:
                if self.table in changed - {START}:
                    await self._draw()
            except Refused as refusal:
                await self._go_to_start(refusal.feedback)
            self._send_list()

    async def _list(self, table_id: str) -> OwnTable | None:
        """Brings one table's listing up to date."""
        if (listed := await self.tables.listed(self.person, table_id, self._home)) is None:
            self._listed.pop(table_id, None)
            return None
        _, known = self._listed.get(table_id, (None, None))
        place = known.place if known else await self._audiences.place_by_id(self.person, table_id)
        awaited = listed.awaited and table_id != self.table
        listing = messages.Listing(table_id, place, awaited, listed.home == self.key)
        self._listed[table_id] = (listed.home, listing)
        self._subscribe()
        return listed

    def _send_list(self) -> None:
        tables = messages.Tables(tuple(listing for _, listing in self._listed.values()))
        if tables != self._list_sent:
            self._list_sent = tables
            self.channel.send(tables)

    async def _draw(self) -> None:
        person = self.person
        snapshot, audience = await self.tables.snapshot(person, self.table), await self.audience()
        view = snapshot.view
        players = [s.person for s in view.seats if s.person and not s.open]
        self.seat = view.seat or 0
        self.tablemates = [*players, *view.queue] if self.key in players else []
        needs_calls = self.key in (*players, *view.queue) and not view.kind.solo
        chat_link = audience.link("hand") if needs_calls and not person.reachable else ""
        preferences = messages.Preferences(person.muted, person.silent, person.large, person.calm)
        now = self.tables.now()
        if message := self._frames.next(snapshot, audience, preferences, chat_link, now):
            self.channel.send(message)
