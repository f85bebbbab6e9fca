"""The one way to change a table: load it, check the actor, apply the action, store the result."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from cachetools import LRUCache

from bot.service.clock import GameTime
from bot.service.concurrency import Locks
from bot.service.delivery.inbox import Origin
from bot.service.delivery.transactions import Transactions
from bot.service.events import Envelope, TableStored
from bot.service.formats import Unreadable, as_json, read_table
from bot.service.people.permissions import Permissions, check_access, check_action, is_invited
from bot.service.people.profiles import Profiles
from bot.service.revocations import Kicked, revoke
from bot.service.tables.activity import Activity
from bot.service.tables.history import History
from bot.service.tables.presence import Presence
from bot.structs import replace
from bot.table.actions import Abandon, Action, Join, Leave, SetComputer, Start
from bot.table.apply import apply
from bot.table.feedback import Feedback, Refused, Say
from bot.table.lobby import new_table, random_name
from bot.table.people import Key, Person, Profile
from bot.table.queue import after_closing
from bot.table.state import Table
from bot.table.step import Step
from bot.table.turn.offers import may_search_long
from storage.change import Change

CACHED = 2500  # at 12 KB each; more than one process keeps busy
log = logging.getLogger(__name__)


class Outcome(NamedTuple):
    table: Table
    feedback: Feedback | None  # for the actor alone: it can tell of their cards


class Tables:
    def __init__(
        self,
        transactions: Transactions,
        profiles: Profiles,
        permissions: Permissions,
        history: History,
        presence: Presence,
        time: GameTime,
        rng: Random,
        paced: bool,
    ) -> None:
        self._transactions, self._store = transactions, transactions.store
        self._permissions, self._history, self._time, self._rng = permissions, history, time, rng
        self._profiles, self._presence, self._paced = profiles, presence, paced
        self.activity = Activity(time.clock)
        self._cache: LRUCache[str, Table] = LRUCache(CACHED)
        self._locks: Locks[str] = Locks()
        self._opening: Locks[Key] = Locks()

    async def get(self, table_id: str) -> Table:
        """A table's stored state. Refused if there is none, or it cannot be read."""
        if (table := self._cache.get(table_id)) is None:
            async with self._locks.hold(table_id):
                return await self._load(table_id)
        return table

    async def _load(self, table_id: str) -> Table:
        if table := self._cache.get(table_id):
            return table
        if (text := await self._store.table(table_id)) is None:
            raise Refused(Say.OUT_OF_DATE)
        try:
            table = self._cache[table_id] = read_table(text)
        except Unreadable:
            log.error("table %s: its stored state cannot be read", table_id)
            raise Refused(Say.UNREADABLE) from None
        return table

    async def get_for(self, actor: Key, table_id: str, origin: Origin) -> Table:
        """A table that someone asks for by id, if they have access to it."""
        table = await self.get(table_id)
        check_access(table, actor, origin)
        return table

    async def invited_to(self, table_id: str, invite: str) -> Table:
        for table in await self.readable([table_id]):
            if table.phase != "over" and is_invited(table, invite):
                return table
        raise Refused(Say.BAD_LINK)

    async def follow_invitation(self, person: Person, table_id: str, invite: str) -> Table:
        """An invitation's table. Once that is over, its home's members are led on to the next."""
        for table in await self.readable([table_id]):
            over = table.phase == "over" and is_invited(table, invite)
            new = await self.current(table.home) if over else None
            if new and await self._permissions.belongs(person, new):
                return new
        return await self.invited_to(table_id, invite)

    async def readable(self, table_ids: list[str]) -> list[Table]:
        tables = []
        for table_id in table_ids:
            try:
                tables.append(await self.get(table_id))
            except Refused:
                continue
        return tables

    async def latest(self, home: Key) -> Table | None:
        """The last table opened in a chat, over or not."""
        latest = await self._store.latest_table(home)
        return await self.game_of(await self.get(latest[0])) if latest else None

    async def game_of(self, table: Table) -> Table:
        """A table's evening, or else the table. An evening that was called off is not kept."""
        return next(iter(await self.readable([table.round.evening] if table.round else [])), table)

    async def own_table(self, table: Table, person: Key) -> Table:
        """A person's table in an evening's latest round. Failing that, the table that is given."""
        own = table.evening and table.evening.table_of(person)
        return next(iter(await self.readable([own] if own else [])), table)

    async def newest(self, home: Key) -> list[Table]:
        """The last table opened in a chat, as a list: empty if there is none that can be read."""
        tables = await self.readable(await self._store.latest_tables(home, 1))
        return [await self.game_of(table) for table in tables]

    async def last_match(self, home: Key) -> Table | None:
        """A chat's last table that was dealt. Closed lobbies are soon dropped, so few follow it."""
        for table_id in await self._store.latest_tables(home, 20):
            for table in await self.readable([table_id]):
                if table.match:
                    return table
        return None

    async def current(self, home: Key) -> Table | None:
        """A chat's lobby or match, if it has one that can be read."""
        return next((table for table in await self.newest(home) if table.phase != "over"), None)

    async def of(self, person: Key, playing: bool = True, limit: int = 200) -> list[Table]:
        """The tables at which a person sits or waits; without `playing`, those where they sat."""
        return await self.readable(await self._store.tables_of(person, playing, limit))

    async def open(
        self,
        home: Profile,
        origin: Origin,
        set_up: Callable[[Step], None],
        change: Change | None = None,
    ) -> Table:
        """Open a chat's next table. `Lobbies` decides who may, and how it is set up."""
        async with self._opening.hold(home.key):
            if table := await self.current(home.key):
                raise Refused(why_taken(table))
            return await self._open_next(home, origin, set_up, change or Change())

    async def open_under(
        self, home: Profile, evening: Table, set_up: Callable[[Step], None]
    ) -> Table:
        """Open one of an evening's tables. The evening stays the home's one game."""
        async with self._opening.hold(home.key):
            origin = Origin(home.key, thread=evening.thread)
            return await self._open_next(home, origin, set_up, Change())

    async def _open_next(
        self, home: Profile, origin: Origin, set_up: Callable[[Step], None], change: Change
    ) -> Table:
        _, number = await self._store.latest_table(home.key) or ("", 0)
        step = self._set_up(home, number + 1, origin, set_up)
        if step.table.is_match:
            await self._history.begin(step)
        return await self._add(step, origin, change)

    async def open_beside(
        self,
        home: Person,
        origin: Origin,
        set_up: Callable[[Step], None],
        sure: bool = False,
        change: Change | None = None,
    ) -> Table:
        """Open a table that leaves a person's practice match as it is.

        A rerun takes the last one's place; if they have moved in it, only once they are `sure`.
        """
        async with self._opening.hold(home.key):
            _, number = await self._store.latest_beside(home.key) or ("", 0)
            step = self._set_up(home, number - 1, origin, set_up)
            if step.table.rerun and (last := await self.rerun_of(home.key)):
                if not (sure or last.kind.one_move) and last.has_moved(home.key):
                    raise Refused(Say.RERUN_HALF_PLAYED)
                await self.act(last.id, Abandon(home.key))
            return await self._add(step, origin, change or Change())

    async def rerun_of(self, person: Key) -> Table | None:
        """The rerun that a person has in play."""
        return next((table for table in await self.of(person) if table.rerun), None)

    def _set_up(
        self, home: Profile, number: int, origin: Origin, set_up: Callable[[Step], None]
    ) -> Step:
        self._check_fresh(origin)
        table_id, invite = (random_name(secrets.SystemRandom(), n) for n in (10, 20))
        now = self._time.now()
        table = new_table(home, table_id, invite, number, origin.thread, now)
        step = Step(table, now, self._rng, epoch=self._time.epoch())
        set_up(step)
        step.set(version=1)
        return step

    async def _add(self, step: Step, origin: Origin, change: Change) -> Table:
        table = step.table
        change.add_table(table.id, table.home, table.number, table.due, as_json(table))
        empty = replace(table, phase="lobby", seats=(), queue=(), evening=None)
        await self._commit(change, empty, step, origin)
        return table

    async def act(
        self,
        table_id: str,
        action: Action,
        origin: Origin | None = None,
        answer: Callable[[Outcome], Sequence[Envelope]] = lambda outcome: (),
    ) -> Outcome:
        """Carry out an action durably, or raise Refused or StorageError and change nothing.

        The envelopes that `answer` gives are stored with it.
        """
        # Check outside the lock, so that a slow answer from Telegram holds up nobody else.
        table = await self.get(table_id)
        admin = await self._permissions.acts_as_admin(table, action, origin)
        if isinstance(action, Join | Start):
            check_action(table, action, origin, admin)
            await self._check_seats(table, action, origin)
        if isinstance(action, Join) and table.round and table.playing:
            # The way to a seat in a round is through its evening.
            evening = await self.get(table.round.evening)
            join = Join(action.by, invite=evening.invite)
            if action.by not in table.people:
                return await self.act(evening.id, join, origin, answer)
            if action.by not in evening.queue:
                await self.act(evening.id, join, origin and origin._replace(update_id=None))
        async with self._locks.hold(table_id):
            table = await self._load(table_id)
            self._check_fresh(origin)
            check_action(table, action, origin, admin)
            now, epoch = self._time.now(), self._time.epoch()
            at_page = self._presence.at_page(table_id)
            applying = partial(
                apply, table, action, now, self._rng, admin, self._paced, epoch, at_page
            )
            step = await asyncio.to_thread(applying) if may_search_long(table) else applying()
            if step.table.match and not table.match:
                await self._history.begin(step)
            change = Change()
            if step.finished or step.table.phase == "over":
                await self._history.record(change, step)
            for person in step.table.banned[len(table.banned) :]:
                revoke(Kicked(table_id, person), change)
            for person in step.table.queue if step.table.phase == "over" else ():
                change.add_waiting(table.home, person)
            outcome = Outcome(step.table, step.feedback)
            change.save_table(table_id, step.table.version, as_json(step.table))
            if step.table.due != table.due:
                change.set_due(table_id, step.table.due)
            await self._commit(change, table, step, origin, answer(outcome))
        if step.table.disposable and table.follows:
            await self.line_up(table.follows, partial(after_closing, lobby=step.table))
        if table.playing and step.table.options.clock != table.options.clock:
            await self._remember_clock(step.table, action.by)
        if table.kind.solo and isinstance(action, SetComputer) and action.level:
            await self._remember_levels(step.table)
        return outcome

    async def line_up(self, table_id: str, edit: Callable[[Table], Table]) -> None:
        """Change who is to play the rematch of a match that is over."""
        async with self._locks.hold(table_id):
            old, change = await self._load(table_id), Change()
            new = replace(edit(old), version=old.version + 1)
            change.save_table(table_id, new.version, as_json(new))
            for person in new.queue:
                change.add_waiting(new.home, person)
            self._cache.pop(table_id, None)
            await self._transactions.commit(change)

    async def _check_seats(self, table: Table, action: Join | Start, origin: Origin | None) -> None:
        if isinstance(action, Join):
            await self._permissions.check_joining(table, action.by, origin)
        elif barred := await self._permissions.barred_from_deal(table, action.by):
            for person in barred:
                await self.act(table.id, Leave(person, "removed"))
            raise Refused(Say.LOBBY_CHANGED)

    async def _remember_levels(self, table: Table) -> None:
        levels = tuple(seat.level for seat in table.seats if seat.person is None)
        if isinstance(person := await self._profiles.get(table.home), Person):
            await self._profiles.change(person, lambda latest: replace(latest, levels=levels))

    async def _remember_clock(self, table: Table, actor: Key) -> None:
        """A clock that the players have voted for is the group's from then on."""

        def with_it(group: Profile) -> Profile:
            return replace(group, options=replace(group.options, clock=table.options.clock))

        if not table.kind.solo and (home := await self._profiles.get(table.home)):
            home = await self._profiles.change(home, with_it)
            # The actor may have left: a departure can make a vote pass.
            chooser = actor if actor in table.present else next(iter(table.present), actor)
            await self._profiles.ask_about_nights(home, chooser, table.thread)

    async def drop(self, table: Table) -> None:
        """Delete a table that has nothing worth keeping, unless it has changed meanwhile."""
        async with self._locks.hold(table.id):
            if await self._load(table.id) == table:
                change = Change()
                change.drop_table(table.id)
                await self._transactions.commit(change)
                self._cache.pop(table.id, None)

    def _check_fresh(self, origin: Origin | None) -> None:
        if origin and self._transactions.inbox.handled(origin.update_id):
            raise Refused(Say.OUT_OF_DATE)

    async def _commit(
        self,
        change: Change,
        before: Table,
        step: Step,
        origin: Origin | None,
        answers: Sequence[Envelope] = (),
    ) -> None:
        table = step.table
        change.mark_undrawn(table.id)
        if table.seats is not before.seats or (table.phase, table.queue) != (
            before.phase,
            before.queue,
        ):
            _note_sitters(change, before, table, step.now)
        counted = self.activity.count(change, before, table)
        envelopes = [
            Envelope(to, event, table.thread if to == table.home else None, asker=asker)
            for to, event, asker in step.notifications
        ]

        def stored() -> None:
            self._cache[table.id] = table
            counted()
            if table.phase != before.phase:
                log.info("table %s: %s", table.id, table.phase)
            unseated = frozenset((*before.people, *before.queue)).difference(
                table.people, table.queue
            )
            self._transactions.events.publish(TableStored(table, unseated))

        try:
            await self._transactions.commit(change, [*envelopes, *answers], origin, stored)
        except BaseException:
            # The write may or may not have happened, so the next read goes to the database.
            self._cache.pop(table.id, None)
            raise

    def forget_cached(self) -> None:
        self._cache.clear()


def why_taken(current: Table) -> Say:
    """Why a home can open no other game."""
    if evening := current.evening:
        return Say.EVENING_ON if evening.near else Say.EVENING_SET
    return Say.MATCH_ON if current.playing else Say.LOBBY_OPEN


def _note_sitters(change: Change, before: Table, after: Table, now: float) -> None:
    def playing(table: Table) -> dict[Key, bool]:
        if table.phase == "over" and table.match is None:
            return {}
        if table.phase == "over":
            return dict.fromkeys(table.sitters, False)
        return dict.fromkeys((*table.sitters, *table.queue), True)

    was, is_now = playing(before), playing(after)
    for person in was.keys() - is_now.keys():
        change.drop_sitter(after.id, person)
    for person, still in is_now.items():
        if was.get(person) != still:
            change.save_sitter(after.id, person, still, now)
