"""Opening tables: a group's lobby, a practice match, the guided hand, and a rematch."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from functools import partial

from bot.rhum.rules import Quick
from bot.service.clock import Clock
from bot.service.concurrency import Locks
from bot.service.delivery.inbox import Origin
from bot.service.delivery.transactions import Transactions
from bot.service.events import Envelope
from bot.service.people.permissions import Permissions
from bot.service.people.profiles import Profiles
from bot.service.tables.coach import Coach
from bot.service.tables.history import History
from bot.service.tables.tables import Tables, why_taken
from bot.structs import replace
from bot.table import lesson, lobby, queue, replays
from bot.table.actions import Abandon, SetStart, Start
from bot.table.evening import course
from bot.table.events import LobbyOpened, SaidAt
from bot.table.feedback import Feedback, Refused, Say
from bot.table.people import MINUTE, Circle, Group, Key, Person
from bot.table.state import Table
from bot.table.step import Step
from storage.change import Change

CALLED_EVERY = 10 * MINUTE  # a circle's members are called at most this often


class Lobbies:
    """A table is opened in the chat where it is asked for.

    A `language` is the actor's, and becomes that of a group that has none yet.
    """

    def __init__(
        self,
        transactions: Transactions,
        tables: Tables,
        profiles: Profiles,
        permissions: Permissions,
        history: History,
        coach: Coach,
        clock: Clock,
    ) -> None:
        self._transactions, self._tables, self._profiles = transactions, tables, profiles
        self._permissions, self._history, self._clock = permissions, history, clock
        self._coach = coach
        self._lists: Locks[Key] = Locks()  # guards a group's /notify list

    async def tell_of_next(
        self, actor: Key, origin: Origin, answers: Sequence[Envelope] = ()
    ) -> None:
        if not isinstance(await self._profiles.get(origin.chat), Group):
            raise Refused(Say.GROUP_ONLY)
        change = Change()
        change.add_waiting(origin.chat, actor)
        async with self._lists.hold(origin.chat):
            await self._transactions.commit(change, answers, origin)

    async def open(self, actor: Key, origin: Origin, language: str | None = None) -> Table:
        """Open a group's lobby. Its opener sits down, if their cards could reach them."""
        return await self._open_and_call(actor, origin, language, lambda step: None, lobby.join)

    async def evening(
        self, actor: Key, origin: Origin, begins: int | None, language: str | None = None
    ) -> Table:
        """Open an evening's sign-ups, or move one. It `begins` at that Unix time, or shortly."""
        if begins and (table := await self._tables.current(origin.chat)) and table.evening:
            return (await self._tables.act(table.id, SetStart(actor, begins), origin)).table
        announce = partial(course.announce, begins=begins)
        return await self._open_and_call(actor, origin, language, announce, course.join)

    async def _open_and_call(
        self,
        actor: Key,
        origin: Origin,
        language: str | None,
        prepare: Callable[[Step], None],
        join: Callable[[Step, Key], None],
    ) -> Table:
        group = await self._profiles.get(origin.chat)
        if not isinstance(group, Group):
            raise Refused(Say.GROUP_ONLY)
        await self._permissions.door.check_opening(actor, group.key)
        barred = await self._permissions.bar_to_seat(actor, group.key, proven=True)

        called = group.to_call() - {actor}
        lately = isinstance(group, Circle) and 0 <= self._clock.date() - group.called < CALLED_EVERY

        def set_up(step: Step) -> None:
            prepare(step)
            if not barred:
                join(step, actor)
            if called and lately:
                step.tell(actor, SaidAt(step.table.id, Feedback.of(Say.CALLED_LATELY)))

        table = await self._open_in(group, origin, language, set_up, () if lately else called)
        if isinstance(group, Circle) and called and not lately:
            await self._profiles.change(group, lambda c: replace(c, called=self._clock.date()))
        return table

    async def stop_waiting(
        self, person: Key, home: Key | None, answers: Sequence[Envelope], origin: Origin
    ) -> bool:
        """Stop waiting for one home's next table, or any's. False if there was none to stop."""
        awaited, change = await self._transactions.store.awaited_by(person), Change()
        homes = [Key(key) for key in awaited if home in (None, key)]
        for key in homes:
            if (last := await self._tables.last_match(key)) and last.phase == "over":
                await self._tables.line_up(last.id, partial(queue.withdrawn, person=person))
            change.drop_waiting(key, person)
        if homes:
            await self._transactions.commit(change, answers, origin)
        return bool(homes)

    async def _seatable(
        self, people: Sequence[Key], home: Key, old: Table | None, proven: Key | None = None
    ) -> list[Key]:
        bar = partial(self._permissions.bar_to_seat, home=home, table=old)
        bars = await asyncio.gather(*(bar(person, proven=person == proven) for person in people))
        return [person for person, barred in zip(people, bars, strict=True) if not barred]

    async def practice(self, actor: Key, origin: Origin, quick: Quick | None = None) -> Table:
        """Open a lobby against computers. A quick game needs none, and is dealt at once."""
        person = await self._make_room(actor, origin)

        def seat_computers(step: Step) -> None:
            step.table = lobby.filled(lobby.seated(step.table, actor), person.levels)
            if quick:
                lobby.start(step, Start(actor, quick=quick))

        return await self._tables.open(person, origin, seat_computers)

    async def guided_hand(self, actor: Key, origin: Origin) -> Table:
        person = await self._profiles.set(await self._make_room(actor, origin), taught=True)
        return await self._tables.open(person, origin, lesson.begin)

    async def rerun(
        self, actor: Key, table_id: str, number: int, origin: Origin, sure: bool = False
    ) -> Table:
        """Open a finished hand's deal again. Hands in play are not stored, so cannot leak here."""
        person, old = (
            await self._alone(actor, origin),
            await self._tables.get_for(actor, table_id, origin),
        )
        hand = await self._history.hand(table_id, number)
        set_up = partial(replays.begin_rerun, old=old, number=number, hand=hand)
        return await self._tables.open_beside(person, origin, set_up, sure)

    async def retry(
        self, actor: Key, table_id: str, number: int, page: int, origin: Origin, sure: bool = False
    ) -> Table:
        """Open the position on a page of the actor's review, to find a better move in."""
        person = await self._alone(actor, origin)
        old = await self._tables.get_for(actor, table_id, origin)
        review = await self._coach.review(old, number, actor)
        hand = await self._history.hand(table_id, number)
        set_up = partial(
            replays.begin_retry, old=old, number=number, hand=hand, review=review, page=page
        )
        return await self._tables.open_beside(person, origin, set_up, sure)

    async def rematch(
        self, actor: Key, table_id: str, origin: Origin, language: str | None = None
    ) -> Table:
        old = await self._tables.get_for(actor, table_id, origin)
        home, latest = await self._profiles.get(old.home), await self._tables.latest(old.home)
        if latest and latest.phase != "over" and latest.evening:
            raise Refused(why_taken(latest))
        if latest and latest.phase == "lobby" and actor in latest.people:
            raise Refused(Say.AWAIT_DEAL)
        if latest and latest.phase != "over" and actor in latest.queue:
            raise Refused(Say.ALREADY_WAITING)
        if latest and latest.phase != "over":
            raise Refused(why_taken(latest))
        if home is None or old.match is None or old.kind.directed:
            raise Refused(Say.OUT_OF_DATE)
        if await self._tables.last_match(old.home) != old:
            raise Refused(Say.LATER_MATCH)
        if not home.reachable:
            raise Refused(Say.GROUP_GONE)
        if origin.chat == actor and actor not in (*old.players, *old.queue):
            raise Refused(Say.NOT_SEATED)
        if old.kind.solo and old.match.rules.quick:
            return await self.practice(actor, origin, old.match.rules.quick)
        await self._permissions.door.check_opening(actor, old.home)
        players = [p for p in old.players if p == actor or p not in old.declined]
        here = actor if origin.chat == old.home else None
        # A wait ends when a new game invites the queue, or when someone leaves the home.
        awaiting = {actor, *await self._transactions.store.waiting(old.home)}
        queued = [p for p in old.queue if p in awaiting]
        seatable = await self._seatable((*players, *queued), old.home, old, here)
        if origin.chat == actor and actor not in seatable:
            raise Refused(Say.NOT_SEATED)
        staying, waiting = ([p for p in some if p in seatable] for some in (players, queued))
        origin = origin._replace(thread=old.thread)
        set_up = partial(lobby.reseat, by=actor, old=old, staying=staying, waiting=waiting)
        if isinstance(home, Group):
            return await self._open_in(home, origin, language, set_up)
        return await self._tables.open(home, origin, set_up)

    async def _open_in(
        self,
        group: Group,
        origin: Origin,
        language: str | None,
        seat: Callable[[Step], None],
        called: Collection[Key] = (),
    ) -> Table:
        if group.language is None and language:
            group = await self._profiles.set(group, language=language)
        async with self._lists.hold(group.key):
            waiting = set(map(Key, await self._transactions.store.waiting(group.key)))
            bar = partial(self._permissions.bar_to_seat, home=group.key, proven=True)
            invited = {person for person in waiting.union(called) if not await bar(person)}

            def set_up(step: Step) -> None:
                seat(step)
                for person in invited.difference(step.table.people, step.table.queue):
                    step.tell(person, LobbyOpened(step.table.id))

            change = Change()
            change.drop_waiting(group.key)
            return await self._tables.open(group, origin, set_up, change)

    async def _alone(self, actor: Key, origin: Origin) -> Person:
        """The actor's profile, if they may open a table of their own in this chat."""
        person = await self._profiles.get(actor)
        if not isinstance(person, Person) or origin.chat != actor:
            raise Refused(Say.NOT_YOURS)
        await self._permissions.door.check_opening(actor, actor)
        return person

    async def _make_room(self, actor: Key, origin: Origin) -> Person:
        """End a person's lesson or practice lobby, for a new table. A begun match stays."""
        person, table = await self._alone(actor, origin), await self._tables.current(actor)
        if table and (table.kind.guided or table.phase == "lobby"):
            await self._tables.act(table.id, Abandon(actor))
        return person
