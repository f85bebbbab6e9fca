"""Messages that hold only for a while: a vote's box, a choice of seat, a reminder.

Each is edited when what it shows changes, and closed when its moment has passed.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import assert_never, cast

from cachetools import LRUCache

from bot.chat.rendering import replies
from bot.chat.rendering.replies import TableChoice
from bot.service.concurrency import Locks, Tasks
from bot.service.delivery.outbox import read_notice
from bot.service.events import Envelope, PromptsDropped
from bot.service.service import Service, StorageError
from bot.table import events, votes
from bot.table.feedback import Refused
from bot.table.lobby import digest
from bot.table.people import Key
from bot.table.state import Table

_EventPrompt = (
    events.BallotBox
    | events.SkipProposed
    | events.Reminder
    | events.LobbyOpened
    | events.DealAsked
    | events.Queued
    | events.SeatOffered
    | events.PauseChanged
)
TablePrompt = _EventPrompt | replies.Prompt
Prompt = TablePrompt | TableChoice
# A table's open prompts by chat and message, each with the content that it last showed.
Open = dict[tuple[Key, int], tuple[Prompt, Hashable]]
Which = Callable[[Prompt], bool]
_UNKNOWN = object()


def _read(text: str) -> Prompt:
    return cast(Prompt, read_notice(text))


def shows_names(prompt: Prompt) -> bool:
    if isinstance(prompt, replies.Prompt):
        return prompt.shows_names
    return isinstance(prompt, events.BallotBox | events.SeatOffered)


def _opens_page(prompt: Prompt) -> bool:
    if isinstance(prompt, replies.Prompt):
        return prompt.opens_page
    return isinstance(prompt, events.Queued)


def _alike(one: Prompt, other: Prompt) -> bool:
    if isinstance(one, events.BallotBox) and isinstance(other, events.BallotBox):
        return one.ballot == other.ballot
    only_one = one.only_one if isinstance(one, TableChoice) else isinstance(one, events.Queued)
    return one == other or (type(one) is type(other) and only_one)


def content_key(prompt: Prompt, table: Table, chat: Key) -> Hashable:
    """What a prompt shows of the table, or None once its moment has passed."""
    if table.phase == "over":
        return None
    match prompt:
        case replies.Prompt():
            return prompt.content_key(table, chat)
        case TableChoice():
            return prompt.offers(table, chat) or None
        case events.BallotBox() | events.SkipProposed():
            ballot = next((b for b in table.ballots if b.id == prompt.ballot), None)
            if ballot is None or isinstance(prompt, events.SkipProposed):
                return ballot and ballot.id
            needed = votes.majority(table, ballot.motion)
            return votes.ayes(table, ballot), needed, bool(ballot.noes)
        case events.Reminder():
            return (table.turn == prompt.turn and table.reminded and table.person_to_act) or None
        case events.PauseChanged():
            may_resume = chat == table.home or table.holds_seat(chat)
            return (prompt.paused and table.paused and may_resume) or None
        case events.LobbyOpened():
            waits = table.phase == "lobby" and not table.under_way
            return (table.kind.chatless and waits and chat not in table.participants) or None
        case events.DealAsked():
            return digest(table) if table.deal_asks else None
        case events.Queued():
            return table.queue.index(chat) + 1 if chat in table.queue else None
        case events.SeatOffered():
            offered = tuple(table.seats[index].who for index in table.seats_on_offer)
            return offered if offered and chat in table.queue else None
        case _:
            assert_never(prompt)


class Prompts:
    def __init__(
        self, service: Service, tasks: Tasks, discard: Callable[[Key, int, str], None]
    ) -> None:
        """`discard` takes a chat, a message, and the table that its button opens, if any."""
        self._service, self._tasks, self._discard = service, tasks, discard
        self._open: LRUCache[str, Open] = LRUCache(4000)  # by table
        # Messages already removed. A tap and a table, or two tables, may each close the same one.
        self._removed: LRUCache[tuple[Key, int], bool] = LRUCache(1000)
        self._locks: Locks[str] = Locks()
        service.events.subscribe(PromptsDropped, self._start_afresh)

    def _start_afresh(self, _: PromptsDropped) -> None:
        self._open.clear()
        self._removed.clear()

    def changed(self, table: Table) -> None:
        known = self._open.get(table.id)
        if known is None or any(
            content_key(prompt, table, chat) != shown
            for (chat, _), (prompt, shown) in known.items()
        ):
            self.review(table.id)

    def review(self, table_id: str, redraw: Which | None = None) -> None:
        self._tasks.start(self._review(table_id, redraw=redraw))

    def sent(self, prompt: TablePrompt, table: Table, chat: Key, message: int) -> None:
        """Track a prompt that has just been sent. `table` is the state that it was drawn from."""
        if (shown := content_key(prompt, table, chat)) is not None:
            self._tasks.start(self._review(table.id, {(chat, message): (prompt, shown)}))

    def asked(self, choice: TableChoice, chat: Key, message: int) -> None:
        """Track a choice of table. It stays for as long as every table in it is a choice."""
        for table_id in choice.tables:
            self._tasks.start(self._review(table_id, {(chat, message): (choice, True)}))

    def asked_by(self, person: Key) -> list[str]:
        """The tables with a cached vote box that names a person. Uncached ones redraw anyway."""
        return [
            table_id
            for table_id, known in self._open.items()
            if any(isinstance(p, events.BallotBox) and p.who == person for p, _ in known.values())
        ]

    async def dismiss(self, chat: Key, message: int) -> None:
        """Remove a question that has been answered, or cancelled."""
        with suppress(StorageError):
            for table_id, other, _ in await self._service.messages.prompts_in(chat):
                if other == message:
                    async with self._locks.hold(table_id):
                        self._open.get(table_id, {}).pop((chat, message), None)
                        await self._service.messages.save_prompt(table_id, chat, message, None)
        self._remove(chat, message)

    async def dismiss_all(self, chat: Key, kind: type[Prompt]) -> None:
        for _, message, text in await self._service.messages.prompts_in(chat):
            if isinstance(_read(text), kind):
                await self.dismiss(chat, message)

    async def _review(
        self, table_id: str, new: Open | None = None, redraw: Which | None = None
    ) -> None:
        # If this review fails, the table's next change tries again.
        with suppress(StorageError, Refused):
            async with self._locks.hold(table_id):
                known = await self._load(table_id)
                for (chat, message), (prompt, shown) in (new or {}).items():
                    await self._take_the_place(table_id, known, prompt, chat)
                    known[chat, message] = (prompt, shown)
                    await self._service.messages.save_prompt(table_id, chat, message, prompt)
                table = await self._service.tables.get(table_id)
                for (chat, message), (prompt, shown) in list(known.items()):
                    if redraw and redraw(prompt):
                        shown = _UNKNOWN
                        known[chat, message] = (prompt, shown)
                    if content_key(prompt, table, chat) != shown:
                        await self._renew(table, known, chat, message)

    async def _load(self, table_id: str) -> Open:
        if (known := self._open.get(table_id)) is None:
            rows = await self._service.messages.prompts(table_id)
            known = self._open[table_id] = {
                (chat, message): (_read(text), _UNKNOWN) for chat, message, text in rows
            }
        return known

    async def _take_the_place(self, table_id: str, known: Open, prompt: Prompt, chat: Key) -> None:
        """Close the prompts that a new one replaces: a chat has one message for each question."""
        same = [p for p, (other, _) in known.items() if p[0] == chat and _alike(other, prompt)]
        for place in same:
            await self._close(table_id, known, *place)

    async def _renew(self, table: Table, known: Open, chat: Key, message: int) -> None:
        profile, (prompt, _) = await self._service.profiles.get(chat), known[chat, message]
        if profile and not profile.reachable:
            return  # the prompt is reviewed when the bot can write there again
        now = content_key(prompt, table, chat)
        if profile is None or (chat, message) in self._removed:
            await self._forget(table.id, known, chat, message)
        elif now is None and not isinstance(prompt, events.BallotBox):
            await self._close(table.id, known, chat, message)
        else:
            await self._service.post(Envelope(chat, prompt, replaces=message, asker=chat))
            known[chat, message] = (prompt, now)
            if now is None:
                await self._forget(table.id, known, chat, message)

    async def _close(self, table_id: str, known: Open, chat: Key, message: int) -> None:
        prompt, _ = known[chat, message]
        self._remove(chat, message, opens=table_id if _opens_page(prompt) else "")
        await self._forget(table_id, known, chat, message)
        for other in prompt.tables if isinstance(prompt, TableChoice) else ():
            await self._service.messages.save_prompt(other, chat, message, None)

    def _remove(self, chat: Key, message: int, opens: str = "") -> None:
        if (chat, message) not in self._removed:
            self._removed[chat, message] = True
            self._discard(chat, message, opens)

    async def _forget(self, table_id: str, known: Open, chat: Key, message: int) -> None:
        await self._service.messages.save_prompt(table_id, chat, message, None)
        del known[chat, message]
