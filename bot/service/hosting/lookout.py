"""All that an owner may look at. It is had from `Controls`, so only by an owner."""

from typing import NamedTuple

from bot.owners import ChatCard, Entry, Figures, TableCard, Vitals
from bot.service.hosting.figures import figures
from bot.service.service import Service
from bot.structs import replace
from bot.table.people import Key
from bot.table.remarks import Refused, Say
from bot.table.state import Table

PAGE = 8
MOST_ANNOUNCED = 2000  # tables, the latest first


class Listing(NamedTuple):
    chats: list[Entry]
    more: bool


class Lookout:
    def __init__(self, service: Service) -> None:
        self._service, self._store, self._door = service, service.store, service.door

    async def figures(self, vitals: Vitals) -> Figures:
        service = self._service
        spells, date = service.troubles.spells, service.clock.date()
        return await figures(self._store, service.policy, vitals, True, spells, date)

    async def entry(self, chat_id: int) -> Entry:
        """With today's name, if the chat has a profile."""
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
        """Those that played last come first."""
        ids = await self._store.chats_by_day(groups, PAGE + 1, page * PAGE)
        return Listing([await self.entry(chat_id) for chat_id in ids[:PAGE]], len(ids) > PAGE)

    async def at_the_door(self, blocked: bool, page: int) -> Listing:
        entries = self._door.entries
        rest = ([e for e in entries if e.blocked] if blocked else entries.requests)[page * PAGE :]
        return Listing([await self.entry(e.chat_id) for e in rest[:PAGE]], len(rest) > PAGE)

    async def owners(self) -> list[tuple[Entry, bool]]:
        """Each with whether they are in the settings."""
        owners = self._service.owners
        return [(await self.entry(i), i in owners.configured) for i in sorted(await owners.ids())]

    async def matches(self, page: int) -> tuple[list[TableCard], bool]:
        """Any that is known to be stuck, then the groups', the latest first."""
        ids = await self._store.matches_on(PAGE + 1, page * PAGE)
        stuck = [] if page else sorted(self._service.deadlines.stuck)[:PAGE]
        cards = [await self.table(table_id) for table_id in dict.fromkeys(stuck + ids[:PAGE])]
        return [card for card in cards if card], len(ids) > PAGE

    async def table(self, table_id: str) -> TableCard | None:
        """None once it is over."""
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

    async def tables_in_play(self) -> list[Table]:
        """But for those that were abandoned, whose players would not care."""
        now, ids = self._service.time.now(), await self._store.matches_on(MOST_ANNOUNCED, 0)
        return [t for t in await self._service.tables.readable(ids) if now - t.touched < t.patience]
