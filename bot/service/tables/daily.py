"""Each home's deal of the day: drawing it, giving each member one try, and posting it."""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial
from random import Random

import msgspec

from bot.service.clock import Clock
from bot.service.concurrency import Locks
from bot.service.delivery.inbox import Origin
from bot.service.delivery.transactions import Transactions
from bot.service.events import Envelope
from bot.service.formats import as_json
from bot.service.people.permissions import Permissions
from bot.service.people.profiles import Profiles
from bot.service.tables.tables import Tables
from bot.service.tables.tries import Tries
from bot.structs import replace
from bot.table import daily
from bot.table.daily import Deal, day_of, moment_of
from bot.table.events import DayRanked
from bot.table.feedback import Refused, Say
from bot.table.people import MINUTE, Circle, Group, Key, Options, Person, Profile
from bot.table.state import Table
from bot.table.stats.rankings import Ranking
from storage.change import Change
from storage.errors import StorageError

MORNING = 9  # o'clock
DAYS_KEPT = 2  # before today, for the streaks
POSTS_AT_ONCE = 50
log = logging.getLogger(__name__)
_deal = msgspec.json.Decoder(Deal).decode


class DailyDeals:
    """A deal's cards leave here only inside the table of one person's try."""

    def __init__(
        self,
        transactions: Transactions,
        tables: Tables,
        profiles: Profiles,
        permissions: Permissions,
        tries: Tries,
        clock: Clock,
        rng: Random,
    ) -> None:
        self._transactions, self._store, self._tables = transactions, transactions.store, tables
        self._profiles, self._permissions, self._tries = profiles, permissions, tries
        self._clock, self._rng = clock, rng
        self._locks: Locks[Key] = Locks()
        self._drawing = asyncio.Lock()  # more threads would take the time from the event loop

    async def _options(self, home: Profile) -> Options:
        """Someone who has named no time zone of their own goes by their latest circle's."""
        if isinstance(home, Person) and home.circles and home.options.zone == Options().zone:
            circle = await self._profiles.get(home.circles[-1])
            if circle and not circle.excludes(home.key):
                return replace(home.options, zone=circle.options.zone)
        return home.options

    async def today(self, home: Profile) -> int:
        """The day of a home's deal, which is drawn if need be."""
        async with self._locks.hold(home.key):
            return (await self._current(home)).day

    async def has_tried(self, person: Person, home: Profile) -> bool:
        deal = await self._drawn_today(home)
        return deal is not None and deal.mark(person.chat_id) in deal.tried

    async def _drawn_today(self, home: Profile) -> Deal | None:
        if (text := await self._store.deal(home.key)) is None:
            return None
        deal = _deal(text)
        return deal if self._clock.date() < deal.ends_in(await self._options(home)) else None

    async def _current(self, home: Profile) -> Deal:
        options, date = await self._options(home), self._clock.date()
        if deal := await self._drawn_today(home):
            return deal
        async with self._drawing:
            rng = Random(self._rng.getrandbits(256))
            deal = await asyncio.to_thread(daily.draw, options, date, rng)
        change = Change()
        change.drop_deals(home.key, before=deal.day - DAYS_KEPT)
        change.save_deal(home.key, deal.day, as_json(deal))
        await self._transactions.commit(change)
        return deal

    async def _is_withdrawn(self, deal: Deal, options: Options) -> bool:
        """A restore loses who has tried, so nobody may for the rest of that day."""
        restored = await self._tries.restored_at()
        return deal.drawn <= restored or deal.day <= day_of(options, restored)

    async def ranking(self, home: Profile, day: int) -> Ranking | None:
        text, options = await self._store.deal(home.key, day), await self._options(home)
        if text is None or (deal := _deal(text)).day != day:
            return None
        return Ranking(
            home.key,
            day,
            options.zone,
            deal.hard.lead,
            await self._tries.placings(home.key, day),
            await self._tries.streaks_before(home.key, day, options),
            await self._is_withdrawn(deal, options),
            await self._store.has_mornings(home.key),
        )

    async def play(self, actor: Key, key: Key, origin: Origin) -> tuple[Table, bool]:
        """A person's try at a home's deal, and whether it is new or was in play already."""
        person, home = await self._profiles.get(actor), await self._profiles.get(key)
        if not isinstance(person, Person) or not (key == actor or isinstance(home, Group)):
            raise Refused(Say.NOT_YOURS)
        if home is None or (key != actor and not home.reachable):
            raise Refused(Say.GROUP_GONE)
        async with self._locks.hold(key):
            for table in await self._tables.of(actor):
                if table.daily and table.daily.home == key:
                    return table, False
            await self._permissions.door.check_opening(actor, key)
            if bar := await self._permissions.bar_to_seat(actor, key, proven=origin.chat == key):
                raise Refused(Say.MEMBERS_DEAL if bar is Say.NOT_A_MEMBER else bar)
            deal, options = await self._current(home), await self._options(home)
            if (mark := deal.mark(person.chat_id)) in deal.tried:
                raise Refused(Say.TRIED_TODAY)
            if await self._is_withdrawn(deal, options):
                raise Refused(Say.DEAL_WITHDRAWN)
            change, left = Change(), deal.ends_in(options) - self._clock.date()
            change.save_deal(key, deal.day, as_json(replace(deal, tried=(*deal.tried, mark))))
            set_up = partial(daily.begin_try, home=key, deal=deal, zone=options.zone, left=left)
            own_chat = Origin(actor, origin.update_id)
            return await self._tables.open_beside(person, own_chat, set_up, change=change), True

    async def edits_naming(self, person: Key) -> list[Envelope]:
        """What draws again each ranking that has this person, for when they are forgotten."""
        return [
            Envelope(chat, DayRanked(home, day, in_place=True), asker=chat)
            for home, day in await self._store.tries_of(person)
            for chat in await self._tries.shown_in(home, day)
            if chat != person
        ]

    async def post_mornings(
        self, actor: Key, home: Profile, on: bool, answers: Sequence[Envelope], origin: Origin
    ) -> None:
        if isinstance(home, Circle) and actor != home.admin:
            raise Refused(Say.CIRCLE_ADMIN_ONLY)
        if actor != home.key:
            await self._permissions.check_admin(actor, home.key, origin)
        change = Change()
        change.set_morning(home.key, await self._next_morning(home) if on else None, origin.thread)
        async with self._locks.hold(home.key):
            await self._transactions.commit(change, answers, origin)

    async def _next_morning(self, home: Profile) -> float:
        options, date = await self._options(home), self._clock.date()
        day = day_of(options, date)
        return moment_of(options, day + (moment_of(options, day, MORNING) <= date), MORNING)

    async def run(self) -> None:
        while True:
            await self._clock.sleep(MINUTE)
            try:
                for key, thread in await self._store.mornings(self._clock.date(), POSTS_AT_ONCE):
                    await self._post(key, thread)
            except StorageError as error:
                log.warning("%s", error)

    async def _post(self, key: Key, thread: int | None) -> None:
        async with self._locks.hold(key):
            if not (
                await self._store.has_mornings(key) and (home := await self._profiles.get(key))
            ):
                return
            change, envelopes = Change(), []
            if readers := await self._readers(home):
                deal = await self._current(home)
                if not await self._is_withdrawn(deal, await self._options(home)):
                    shown, notice = (
                        await self._tries.shown_in(key, deal.day),
                        DayRanked(key, deal.day),
                    )
                    envelopes = [Envelope(to, notice, thread) for to in readers if to not in shown]
            change.set_morning(key, await self._next_morning(home), thread)
            await self._transactions.commit(change, envelopes)

    async def _readers(self, home: Profile) -> list[Key]:
        """The chats that get a home's morning post: only those that could play it."""
        if isinstance(home, Circle):
            bar, door = self._permissions.bar_to_seat, self._permissions.door
            members = () if door.is_blocked(home.chat_id) else sorted(home.to_call())
            return [member for member in members if not await bar(member, home.key)]
        return [home.key] * (home.reachable and await self._permissions.door.admits(home.chat_id))
