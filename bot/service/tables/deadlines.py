"""Attends to tables whose time has come, and keeps the game's time stored."""

import logging
from contextlib import suppress

from bot.service.clock import Clock, GameTime
from bot.service.concurrency import Tasks
from bot.service.delivery.messages import MessageIndex
from bot.service.delivery.transactions import Transactions
from bot.service.events import CommitFailed, DeadlineMoved, LeftPage, TableStored
from bot.service.tables.computers import Computers
from bot.service.tables.delays import Delays
from bot.service.tables.tables import Tables
from bot.service.tables.unseen_turns import UnseenTurns
from bot.table.actions import Delay, LookAway, Tick
from bot.table.clocks import NOTICEABLE_OUTAGE
from bot.table.feedback import Refused, Say
from bot.table.people import BOT, DAY, HOUR
from bot.table.state import Table
from storage.change import Change
from storage.errors import StorageError

TICK = 1
IDLE_SAVE = 30  # seconds between saves of the time, while nothing else is stored
RETRY, RETRY_BROKEN = 3, 600
AT_ONCE = 200
# After an outage the deadlines on screen are wrong. Those due within NEAR are drawn again.
NEAR, MOST_REDRAWN = HOUR, 1000
LONGEST_TURN = 3 * DAY  # with its nights
MOVE_BYTES = 32 * 1024  # more than any table's row
log = logging.getLogger(__name__)


class Deadlines:
    def __init__(
        self,
        transactions: Transactions,
        tables: Tables,
        computers: Computers,
        messages: MessageIndex,
        unseen: UnseenTurns,
        clock: Clock,
        time: GameTime,
    ) -> None:
        self._transactions, self._tables, self._computers = transactions, tables, computers
        self._messages, self._clock, self._time = messages, clock, time
        self._tasks, self._unseen = Tasks(), unseen
        self.delays = Delays(tables, time, self._tasks, transactions.events)
        self._attending: set[str] = set()
        self._saved = (0, time.now())
        self._epoch: float | None = None  # the one by which the deadlines on screen were drawn
        self.failing = False
        self.stuck: set[str] = set()  # tables that cannot be moved on
        self._events = transactions.events
        self._events.subscribe(TableStored, lambda event: self._notice(event.table))
        self._events.subscribe(CommitFailed, lambda event: self._failed(event.error))
        self._events.subscribe(LeftPage, self._left_page)

    def start(self) -> None:
        self._tasks.start(self._run())

    async def stop(self) -> None:
        await self._tasks.stop()
        self._computers.close()
        try:
            await self._save(force=True)
        except StorageError as error:
            log.warning("the game's time was not saved: %s", error)

    async def _run(self) -> None:
        while True:
            try:
                if self.failing:
                    await self._try_a_write()
                limit = AT_ONCE + len(self._attending) + len(self.delays) + len(self._unseen)
                for table_id in await self._transactions.store.due_tables(self._time.now(), limit):
                    self._attend(table_id)
                await self._notice_outage()
                await self._save()
                self.failing = False
                self._time.hold("database", False)
            except StorageError as error:
                self._failed(error)
            await self._clock.sleep(TICK)

    async def _notice_outage(self) -> None:
        store, epoch = self._transactions.store, self._time.epoch()
        if self._epoch is None:
            self._epoch = float(await store.meta("epoch") or epoch)
        if abs(epoch - self._epoch) >= NOTICEABLE_OUTAGE and not self._time.held:
            now = self._time.now()
            due = await store.due_tables(now + LONGEST_TURN, MOST_REDRAWN)
            tables = await self._tables.readable(due)
            for table in tables:
                if table.deadline is not None and not table.held and (table.due or 0) <= now + NEAR:
                    self._events.publish(DeadlineMoved(table))
            for table in (table for table in tables if table.remind_at is not None):
                with suppress(Refused):  # any action sets the clock again for the night
                    moved = await self._tables.act(table.id, Delay(BOT, table.turn, 0))
                    self._events.publish(DeadlineMoved(moved.table))
            self._epoch = epoch

    def _failed(self, error: StorageError) -> None:
        """Nobody can move while the database refuses, so that time counts against nobody."""
        if not self.failing:
            log.error("%s; turn clocks stand still until it works", error)
        self.failing = True
        self._time.hold("database", True)

    async def _try_a_write(self) -> None:
        """Try a write as large as a move: a nearly full disk still takes small ones."""
        for filler in ("x" * MOVE_BYTES, ""):
            change = Change()
            change.set_meta("trial", filler)
            await self._transactions.store.commit(change)

    async def _save(self, force: bool = False) -> None:
        change, now = Change(), self._time.now()
        self._messages.flush_into(change)
        commits, saved_at = self._saved
        active = change.statements or commits != self._transactions.commits
        if force or active or self.failing or now - saved_at >= IDLE_SAVE:
            self._saved = (self._transactions.commits, now)
            change.set_meta("time", repr(now))
            if self._epoch is not None:
                change.set_meta("epoch", repr(self._epoch))
            await self._transactions.store.commit(change)

    def _notice(self, table: Table) -> None:
        self.stuck.discard(table.id)
        if table.computer_to_act:
            self._attend(table.id)

    def _left_page(self, event: LeftPage) -> None:
        self._tasks.start(self._stop_waiting(event))

    async def _stop_waiting(self, event: LeftPage) -> None:
        with suppress(Refused, StorageError):  # then the interval lasts its full time
            table = await self._tables.get(event.table)
            if event.person in table.unready:
                await self._tables.act(table.id, LookAway(BOT, table.turn, event.person))

    def _attend(self, table_id: str) -> None:
        if table_id not in self._attending:
            self._attending.add(table_id)
            self._tasks.start(self._catch_up(table_id))

    async def _drop(self, table: Table) -> None:
        if await self._transactions.store.is_cleared(table.id):
            await self._tables.drop(table)
        else:
            await self._clock.sleep(RETRY_BROKEN)

    async def _catch_up(self, table_id: str) -> None:
        try:
            while True:
                table = await self._tables.get(table_id)
                if table.computer_to_act:
                    await self._computers.act(table)
                elif (
                    self.delays.holds(table_id) or table.due is None or table.due > self._time.now()
                ) or await self._unseen.holds(table):
                    return
                elif not table.disposable:
                    await self._tables.act(table_id, Tick(BOT))
                else:
                    await self._drop(table)
                    return
        except StorageError as error:
            log.warning("table %s: %s", table_id, error)
            await self._clock.sleep(RETRY)
        except Exception as error:
            self.stuck.discard(table_id)
            if not (isinstance(error, Refused) and error.say is Say.OUT_OF_DATE):
                log.exception("table %s: it cannot be moved on", table_id)
                self.stuck.add(table_id)
                await self._clock.sleep(RETRY_BROKEN)
        finally:
            self._attending.discard(table_id)
