"""Messages that hold only for a while: a vote's box, a choice of seat, a reminder.

Each is edited when what it shows changes, and closed when its moment has passed.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress

import msgspec
from cachetools import LRUCache

from bot.chat import replies
from bot.service.concurrency import Locks, Tasks
from bot.service.outbox import Letter
from bot.service.service import Service, StorageError
from bot.table import events, votes
from bot.table.people import Key
from bot.table.remarks import Refused
from bot.table.state import Table

Prompt = (
    events.BallotBox
    | events.SkipProposed
    | events.Reminder
    | events.PauseChanged
    | replies.Invitation
    | replies.KickWhom
    | replies.ClockPanel
)
# By chat and message, with what each was last drawn for.
Open = dict[tuple[Key, int], tuple[Prompt, Hashable]]
_UNKNOWN = object()


def stamp(prompt: Prompt, table: Table) -> Hashable:
    """What it shows of the table, or None once its moment has passed."""
    if table.phase == "over":
        return None
    match prompt:
        case events.BallotBox() | events.SkipProposed():
            ballot = next((b for b in table.ballots if b.id == prompt.ballot), None)
            if ballot is None or isinstance(prompt, events.SkipProposed):
                return ballot and ballot.id
            return (
                votes.ayes(table, ballot),
                votes.majority(table, ballot.motion),
                bool(ballot.noes),
            )
        case events.Reminder():
            return (table.turn == prompt.turn and table.reminded and table.person_to_act) or None
        case events.PauseChanged():
            return (prompt.paused and table.paused) or None
        case replies.ClockPanel():
            return table.options.clock
        case replies.Invitation() if table.phase == "lobby":
            return "lobby"
        case replies.Invitation():
            return tuple(table.seats[index].who for index in table.seats_on_offer) or None
        case replies.KickWhom():
            return tuple(person for person in table.people if person not in table.banned) or None


class Prompts:
    def __init__(self, service: Service, tasks: Tasks, discard: Callable[[Key, int], None]) -> None:
        self._service, self._tasks, self._discard = service, tasks, discard
        self._open: LRUCache[str, Open] = LRUCache(4000)  # by table
        self._locks: Locks[str] = Locks()
        service.messages.on_prompts_dropped = self._open.clear

    def changed(self, table: Table) -> None:
        known = self._open.get(table.id)
        if known is None or any(stamp(prompt, table) != shown for prompt, shown in known.values()):
            self._tasks.start(self._review(table.id))

    def sent(self, prompt: Prompt, table: Table, chat: Key, message: int) -> None:
        """`table` is the state that it was drawn from."""
        if (shown := stamp(prompt, table)) is not None:
            self._tasks.start(self._review(table.id, {(chat, message): (prompt, shown)}))

    async def _review(self, table_id: str, new: Open | None = None) -> None:
        # If this fails, the table's next change tries again.
        with suppress(StorageError, Refused):
            async with self._locks.hold(table_id):
                known = await self._load(table_id)
                for (chat, message), (prompt, shown) in (new or {}).items():
                    await self._take_the_place(known, prompt, chat)
                    known[chat, message] = (prompt, shown)
                    await self._service.messages.save_prompt(table_id, chat, message, prompt)
                table = await self._service.tables.get(table_id)
                for (chat, message), (prompt, shown) in list(known.items()):
                    if (now := stamp(prompt, table)) != shown:
                        await self._renew(known, prompt, chat, message, now)

    async def _load(self, table_id: str) -> Open:
        if (known := self._open.get(table_id)) is None:
            rows = await self._service.messages.prompts(table_id)
            known = self._open[table_id] = {
                (chat, message): (msgspec.json.decode(text, type=Prompt), _UNKNOWN)
                for chat, message, text in rows
            }
        return known

    async def _take_the_place(self, known: Open, prompt: Prompt, chat: Key) -> None:
        """A chat has one message for each question."""
        for place in [p for p, (other, _) in known.items() if p[0] == chat and other == prompt]:
            self._discard(*place)
            await self._forget(known, prompt, *place)

    async def _renew(
        self, known: Open, prompt: Prompt, chat: Key, message: int, now: Hashable
    ) -> None:
        if now is None and not isinstance(prompt, events.BallotBox):
            self._discard(chat, message)
        else:
            await self._service.post(Letter(chat, prompt, replaces=message, asker=chat))
        known[chat, message] = (prompt, now)
        if now is None:
            await self._forget(known, prompt, chat, message)

    async def _forget(self, known: Open, prompt: Prompt, chat: Key, message: int) -> None:
        await self._service.messages.save_prompt(prompt.table, chat, message, None)
        del known[chat, message]
