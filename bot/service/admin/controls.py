"""All that an owner may see and do. `Controls.of` is the one check of who is an owner."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from bot.owners import (
    LONGEST_ANNOUNCEMENT,
    Announcement,
    ChatCard,
    Entry,
    Figures,
    Preview,
    RuntimeStats,
    TableCard,
)
from bot.service.admin.figures import figures
from bot.service.delivery.inbox import Origin
from bot.service.events import Envelope
from bot.service.revocations import Blocked, ShutOut, lift, revoke
from bot.service.service import Service
from bot.structs import replace
from bot.table.actions import Close
from bot.table.feedback import Refused, Say
from bot.table.nights import is_night
from bot.table.people import BOT, Key, Person
from bot.table.state import Table
from storage.change import Change
from storage.ledger import code_of

PAGE = 8
MOST_ANNOUNCED = 2000  # matches, the latest first; and as many lobbies
MOST_DRAFTS = 5


class Listing(NamedTuple):
    chats: list[Entry]
    more: bool


class Controls:
    def __init__(self, service: Service, owner: Key, origin: Origin) -> None:
        self._service, self._owner, self._origin = service, owner, origin
        self._entries = service.door.entries
        self._store, self._door = service.store, service.door

    @classmethod
    async def of(cls, service: Service, actor: Key, origin: Origin) -> Self:
        await service.owners.check(actor, origin.chat)
        return cls(service, actor, origin)

    # What an owner sees

    async def figures(self, runtime_stats: RuntimeStats) -> Figures:
        service = self._service
        incidents, date = service.incidents.recent, service.clock.date()
        return await figures(self._store, service.policy, runtime_stats, True, incidents, date)

    async def entry(self, chat_id: int) -> Entry:
        """A chat's door entry, with today's name if the chat has a profile."""
        entry, profile = self._door.entries[chat_id], await self._service.profiles.find(chat_id)
        return (
            replace(entry, name=await self._service.profiles.title(profile)) if profile else entry
        )

    async def _entry_of(self, key: Key) -> Entry | None:
        profile = await self._service.profiles.get(key)
        return await self.entry(profile.chat_id) if profile else None

    async def chat(self, chat_id: int) -> ChatCard | None:
        entry, profile = await self.entry(chat_id), await self._service.profiles.find(chat_id)
        if not (profile or entry.verdict or entry.blocked):
            return None
        table = profile and await self._service.tables.current(profile.key)
        owner = chat_id in await self._service.owners.ids()
        card = await self._card(table) if table else None
        return ChatCard(entry, await self._door.admits(chat_id), owner, card)

    async def chats(self, groups: bool, page: int) -> Listing:
        """A page of groups or of people, those that played last first."""
        ids = await self._store.chats_by_day(groups, PAGE + 1, page * PAGE)
        return Listing([await self.entry(chat_id) for chat_id in ids[:PAGE]], len(ids) > PAGE)

    async def at_the_door(self, blocked: bool, page: int) -> Listing:
        entries = self._door.entries
        rest = ([e for e in entries if e.blocked] if blocked else entries.requests)[page * PAGE :]
        return Listing([await self.entry(e.chat_id) for e in rest[:PAGE]], len(rest) > PAGE)

    async def owners(self) -> list[tuple[Entry, bool]]:
        """The owners, each with whether they are in the OWNERS setting."""
        owners = self._service.owners
        return [(await self.entry(i), i in owners.configured) for i in sorted(await owners.ids())]

    async def matches(self, page: int) -> tuple[list[TableCard], bool]:
        """A page of matches: the stuck ones, then the groups', the latest first."""
        ids = await self._store.matches_on(PAGE + 1, page * PAGE)
        stuck = [] if page else sorted(self._service.deadlines.stuck)[:PAGE]
        cards = [await self.table(table_id) for table_id in dict.fromkeys(stuck + ids[:PAGE])]
        return [card for card in cards if card], len(ids) > PAGE

    async def table(self, table_id: str) -> TableCard | None:
        """A table's card, or None once it is over."""
        try:
            table = await self._service.tables.get(table_id)
        except Refused as refusal:
            home = refusal.say is Say.UNREADABLE and await self._store.home_of_open(table_id)
            entry = await self._entry_of(Key(home)) if home else None
            return TableCard(table_id, "unreadable", entry) if entry else None
        return None if table.phase == "over" else await self._card(table)

    async def _card(self, table: Table) -> TableCard:
        people = {key: entry for key in table.people if (entry := await self._entry_of(key))}
        home = await self._entry_of(table.home) or Entry(0)
        idle = self._service.time.now() - table.touched
        card = TableCard(table.id, "lobby", home, table.who, people, idle=idle)
        if table.playing:
            card = replace(
                card,
                state="paused" if table.paused else "deserted" if table.held else "playing",
                hand=table.hand_number,
                awaited=table.who[table.to_act],
            )
        return replace(card, state="stuck") if table.id in self._service.deadlines.stuck else card

    async def _known(self, chat_id: int) -> Entry:
        if (card := await self.chat(chat_id)) is None:
            raise Refused(Say.OUT_OF_DATE)
        return card.entry

    # What an owner does

    async def allow(self, chat_id: int) -> None:
        async with self._entries.editing():
            entry = await self._known(chat_id)
            has_asked = entry.verdict in ("asked", "refused") and not entry.blocked
            envelopes = [await self._door.welcome(entry)] if has_asked else []
            await self._entries.save(self._door.allowed(entry), envelopes=envelopes)

    async def refuse(self, chat_id: int | None = None) -> None:
        """Refuse one request, or all. An old button does not undo another owner's Allow."""
        async with self._entries.editing():
            date, asked = self._service.clock.date(), self._entries.requests
            chosen = (entry for entry in asked if chat_id in (None, entry.chat_id))
            await self._entries.save(*(replace(e, verdict="refused", date=date) for e in chosen))

    async def shut_out(self, chat_id: int) -> None:
        """Take back an Allow. A match that is on is played to its end."""
        async with self._entries.editing():
            entry = replace(await self._known(chat_id), verdict=None)
            await self._entries.save(entry, change=revoke(ShutOut(code_of(chat_id))))

    async def block(self, chat_id: int) -> None:
        """Block a chat. A group's table ends; a person loses their seats and practice match."""
        service = self._service
        if chat_id in await service.owners.ids():
            raise Refused(Say.IS_AN_OWNER)
        async with self._entries.editing():
            entry = await self._known(chat_id)
            verdict = "refused" if entry.verdict == "asked" else entry.verdict
            await self._entries.save(replace(entry, blocked=True, verdict=verdict))
        if chat := await service.profiles.find(chat_id):
            if table := await service.tables.current(chat.key):
                await self.end(table.id)
            await service.leave_tables(chat.key, "removed")
            await service.circles.pass_on(chat.key)

    async def unblock(self, chat_id: int) -> None:
        async with self._entries.editing():
            entry = replace(self._entries[chat_id], blocked=False)
            await self._entries.save(entry, change=lift(Blocked(chat_id)))

    async def end(self, table_id: str) -> None:
        try:
            await self._service.tables.act(table_id, Close(BOT, self._owner))
        except Refused as refusal:
            if refusal.say is not Say.UNREADABLE:
                raise
            # An unreadable table's row stays, in case it can be mended. It only stops coming due.
            change = Change()
            change.end_match(table_id)
            change.set_due(table_id, None)
            await self._service.store.commit(change)
        self._service.deadlines.stuck.discard(table_id)

    async def draft(self, message: int, text: str) -> None:
        """Keep an announcement, and show its preview."""
        if len(text) > LONGEST_ANNOUNCEMENT:
            raise Refused(Say.ANNOUNCEMENT_TOO_LONG, limit=LONGEST_ANNOUNCEMENT)
        preview = Envelope(self._owner, Preview(message), asker=self._owner)
        await self._keep([*(await self._person()).drafts, (message, text)], [preview])

    async def withdraw(self, message: int, envelopes: Sequence[Envelope] = ()) -> None:
        await self._keep([d for d in (await self._person()).drafts if d[0] != message], envelopes)

    async def announce(self, message: int) -> int:
        """Send a draft, and return to how many tables. Its commit drops it, so it goes once."""
        if (text := dict((await self._person()).drafts).get(message)) is None:
            raise Refused(Say.OUT_OF_DATE)
        tables = await self.tables_in_play()
        envelopes: dict[Key, Envelope] = {}
        for table in tables:
            notice = Announcement(text, is_night(table.options, self._service.clock.date()))
            envelopes |= {
                person: Envelope(person, notice) for person in (*table.present, *table.queue)
            }
            if not table.kind.chatless:
                envelopes[table.home] = Envelope(table.home, notice, table.thread)
        await self.withdraw(message, list(envelopes.values()))
        return len(tables)

    async def tables_in_play(self) -> list[Table]:
        """Open matches and lobbies, except abandoned ones, whose players would not care."""
        tables, now = self._service.tables, self._service.time.now()
        matches = await self._store.matches_on(MOST_ANNOUNCED, 0)
        others = list(set(await self._store.open_tables()).difference(matches))[:MOST_ANNOUNCED]
        lobbies = [table for table in await tables.readable(others) if table.phase == "lobby"]
        return [
            t for t in (*await tables.readable(matches), *lobbies) if now - t.touched < t.patience
        ]

    async def _person(self) -> Person:
        if not isinstance(person := await self._service.profiles.get(self._owner), Person):
            raise Refused(Say.OWNERS_ONLY)
        return person

    async def _keep(self, drafts: list[tuple[int, str]], envelopes: Sequence[Envelope]) -> None:
        latest, earlier = drafts[-1] if drafts else None, tuple(drafts[-MOST_DRAFTS:-1])
        await self._service.profiles.change(
            await self._person(),
            lambda p: replace(p, announcement=latest, earlier_announcements=earlier),
            envelopes,
            self._origin,
        )
