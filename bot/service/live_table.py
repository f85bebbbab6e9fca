"""The service as the live table uses it: views go out, and only to someone who may see them."""

import asyncio
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

from bot.computer.review import Review
from bot.service.concurrency import Locks
from bot.service.delivery.inbox import Origin
from bot.service.events import (
    HandArranged,
    MemberLeft,
    PageOpened,
    PagesClosed,
    PersonChanged,
    PreferenceChanged,
    TableStored,
)
from bot.service.service import Service
from bot.service.visitors import Visitors
from bot.structs import replace
from bot.table.actions import Action, Attend, Leave
from bot.table.feedback import Feedback, Refused, Say
from bot.table.people import STRANGER, HandOrder, Key, Person, Preference
from bot.table.state import Table
from bot.table.turn.offers import may_search_long
from bot.table.views import (
    Answer,
    FinishedHandView,
    HandStep,
    Question,
    TableView,
    answer_for,
    explained_view,
    public_view,
    scored_view,
    steps_of,
    with_own_part,
)

T = TypeVar("T")
ATTEND_EVERY = 30  # seconds. Far less than a player has before they can be skipped
QUICK_PICKS = 6  # splitting more picked cards than this can be slow


class Snapshot(NamedTuple):
    """All that a seat's frame is drawn from."""

    public: TableView
    view: TableView
    last_hand: FinishedHandView | None  # between hands only
    order: HandOrder
    hands: tuple[FinishedHandView, ...]  # once the match is won, for its story


class OwnTable(NamedTuple):
    """One of a person's tables, or one that they could go to."""

    home: Key
    follows: str  # once it is dealt: the match whose rematch it is
    awaited: bool
    summons: bool  # an evening has seated them there, so their page goes to it


class LiveTable:
    def __init__(self, service: Service) -> None:
        self._service, self._tables = service, service.tables
        self.visitors = Visitors(service)
        self._finished: LRUCache[tuple[str, int], FinishedHandView] = LRUCache(400)
        self._won: LRUCache[str, tuple[FinishedHandView, ...]] = LRUCache(50)
        self._replaying: Locks[str] = Locks()
        self._last_viewed: tuple[Table, TableView] | None = None

    def watch(self, watcher: Callable[[str | None, Iterable[Key]], None]) -> None:
        """The watcher is given a table that may have changed, and the people and homes concerned.

        With no id, it is whichever table they have on show.
        """

        def stored(event: TableStored) -> None:
            table = event.table
            watcher(table.id, (table.home, *table.people, *table.queue, *event.unseated))

        events = self._service.events
        events.subscribe(TableStored, stored)
        events.subscribe(MemberLeft, lambda event: watcher(None, [event.home]))
        events.subscribe(PersonChanged, lambda event: watcher(None, [event.person]))
        events.subscribe(HandArranged, lambda event: watcher(event.table, [event.person]))
        events.subscribe(PreferenceChanged, lambda event: watcher(event.table, [event.person]))

    def now(self) -> float:
        return self._service.time.now()

    async def _table(self, person: Key, table_id: str, to_play: bool = False) -> Table:
        """A table at which this person sits. Those who wait to play next make no move."""
        try:
            table = await self._tables.get(table_id)
        except Refused:  # one refusal for all cases, so table ids cannot be probed
            raise Refused(Say.NOT_SEATED) from None
        if not table.has(person) or table.disposable or (to_play and person in table.queue):
            raise Refused(Say.NOT_SEATED)
        return table

    async def home_of(self, person: Person, table_id: str) -> Key:
        """Refused unless this person may see that table."""
        return (await self.visitors.table(person, table_id)).home

    async def in_place_of(self, person: Person, table_id: str) -> str:
        """The table to show. An evening has no frame, and leads each player to their own table."""
        table = await self.visitors.table(person, table_id)
        game = await self._tables.game_of(table)
        own = await self._tables.own_table(game, person.key)
        if own.round and own.has(person.key) and (table.evening or table.phase == "over"):
            return own.id
        if table.evening:
            raise Refused(Say.TABLE_TO_COME if table.has(person.key) else Say.NOT_SIGNED_UP)
        return table_id

    async def table_ids(self, person: Key) -> list[str]:
        return await self._service.store.tables_of(person, True, 50)

    async def listed(self, person: Person, table_id: str, near: Key | None) -> OwnTable | None:
        """A table for this person's list, or None if it is over or not theirs.

        One that they could only watch is listed if its home is `near`; with None, in any home.
        """
        for table in await self._tables.readable([table_id]):
            nearby = near in (None, table.home) and not table.round
            wanted = table.phase != "over" and (table.has(person.key) or nearby)
            if wanted and not table.evening and await self.visitors.may_see(person, table):
                return OwnTable(
                    table.home,
                    table.follows if table.playing else "",
                    table.person_to_act == person.key,
                    table.round is not None,
                )
        return None

    async def snapshot(self, person: Person, table_id: str) -> Snapshot:
        table = await self.visitors.table(person, table_id)
        order = await self._service.arrangements.order(table, person)
        between = table.match and table.match.hands and not (table.hand or table.unfinished)
        last = await self._hand(table, table.hand_on_show) if between else None
        slow = table.person_to_play == person.key and may_search_long(table)
        public = self._public_view(table)
        view = await _computed(partial(with_own_part, public, table, person.key, True), slow)
        won = table.is_match and table.the_match().winner is not None
        return Snapshot(public, view, last, order, await self._hands(table) if won else ())

    def _public_view(self, table: Table) -> TableView:
        """A table's readers come one after another, so the last one's is usually the answer."""
        if self._last_viewed is None or self._last_viewed[0] is not table:
            self._last_viewed = (table, public_view(table))
        return self._last_viewed[1]

    async def finished(self, person: Person, table_id: str, number: int) -> FinishedHandView:
        return await self._hand(await self.visitors.table(person, table_id), number)

    async def _hand(self, table: Table, number: int) -> FinishedHandView:
        async with self._replaying.hold(table.id):  # all its readers ask at once
            if (view := self._finished.get((table.id, number))) is None:
                hand = await self._service.history.hand(table.id, number)
                view = await asyncio.to_thread(explained_view, table, number, hand)
                self._finished[table.id, number] = view
            return view

    async def _hands(self, table: Table) -> tuple[FinishedHandView, ...]:
        async with self._replaying.hold(table.id):
            if (hands := self._won.get(table.id)) is None:
                stored = await self._service.history.hands(table.id)
                hands = self._won[table.id] = tuple(map(scored_view, stored))
            return hands

    async def steps(self, person: Person, table_id: str, number: int) -> list[HandStep]:
        table = await self.visitors.table(person, table_id)
        return steps_of(table, number, await self._service.history.hand(table_id, number))

    async def review(self, person: Key, table_id: str, number: int) -> Review | None:
        """A hand's review, or None until it is ready. Waiting would hold up the heartbeats."""
        table = await self._table(person, table_id)
        return await self._service.coach.ask(table, number, person)

    async def rerun(self, person: Key, table_id: str, number: int, sure: bool) -> str:
        lobbies = self._service.lobbies
        return (await lobbies.rerun(person, table_id, number, Origin(person), sure)).id

    async def retry(self, person: Key, table_id: str, number: int, page: int, sure: bool) -> str:
        lobbies = self._service.lobbies
        return (await lobbies.retry(person, table_id, number, page, Origin(person), sure)).id

    async def ask(self, person: Key, table_id: str, question: Question) -> Answer:
        table = await self._table(person, table_id)
        slow = question.ideas or len(question.cards) > QUICK_PICKS or may_search_long(table)
        answer = await _computed(partial(answer_for, table, person, question), slow)
        skipping = any(ballot.motion == "skip" for ballot in table.ballots)
        if skipping or self.now() - table.idle_since > ATTEND_EVERY:
            await self.act(table_id, Attend(person, table.turn))
        return answer

    async def act(self, table_id: str, action: Action) -> Feedback | None:
        await self._table(action.by, table_id, to_play=not isinstance(action, Leave))
        self._service.presence.prefer_chat(table_id, action.by, False)
        return (await self._tables.act(table_id, action, Origin(action.by))).feedback

    async def play_again(self, person: Key, table_id: str) -> str:
        """Returns the id of the next lobby, which someone else may have opened already."""
        old, lobbies = await self._table(person, table_id), self._service.lobbies
        if old.rerun and (retry := old.rerun.retry):
            return await self.retry(person, old.rerun.table, old.rerun.hand, retry.page, sure=False)
        if old.rerun or old.daily:
            unfinished = None if old.has_finished(1) else old.rerun
            source = (unfinished.table, unfinished.hand) if unfinished else (old.id, 1)
            if last := await self._tables.rerun_of(person):  # one was opened since, in the chat
                return last.id
            return await self.rerun(person, *source, sure=False)
        if (new := await self._tables.current(old.home)) and new.has(person):
            return new.id
        if old.kind.guided:
            return (await lobbies.practice(person, Origin(person))).id
        return (await lobbies.rematch(person, table_id, Origin(person))).id

    async def arrange(self, person: Person, table_id: str, order: HandOrder) -> None:
        table = await self._table(person.key, table_id, to_play=True)
        await self._service.arrangements.set(table, person, order)

    async def prefer(self, person: Person, table_id: str, name: Preference, on: bool) -> Person:
        changes: dict[str, Any] = {name: on}
        if person.key == STRANGER:
            return replace(person, **changes)
        person = await self._service.profiles.set(person, **changes)
        self._service.events.publish(PreferenceChanged(table_id, person.key))
        return person

    def opened(self, person: Key, table_id: str, launch: int) -> None:
        self._service.events.publish(PageOpened(person, table_id, launch))

    def closed(self, person: Key) -> None:
        self._service.events.publish(PagesClosed(person))

    async def beat(
        self, person: Person, table_id: str, page: Hashable, turn: int, over: bool, touched: bool
    ) -> None:
        table = await self.visitors.table(person, table_id)
        self._service.presence.beat(table, person, page, turn, over, touched)

    def leave(self, person: Key, table_id: str, page: Hashable) -> None:
        self._service.presence.leave(table_id, person, page)


async def _computed(work: Callable[[], T], slow: bool) -> T:
    return await asyncio.to_thread(work) if slow else work()
