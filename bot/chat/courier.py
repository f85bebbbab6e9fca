"""The courier: brings each chat in line with the stored state.

Every chat with something waiting has a round of its own, so a slow one delays no other.
"""

from cachetools import LRUCache

from bot.chat import metrics
from bot.chat.backlog import Backlog
from bot.chat.pacing import BotPace
from bot.chat.painter import Painter
from bot.chat.round import Depot, Round
from bot.chat.route import ChatMemory, Route
from bot.chat.scribe import Scribe
from bot.chat.sender import Sender
from bot.screens.live import stages
from bot.service.service import Service
from bot.service.tools import Tasks
from bot.table.notices import Letter
from bot.table.people import Key
from bot.table.state import Table

REPLIES_EACH, REPLIES_UNPACED = 4, 64  # waiting, for one person in one group


class Courier:
    def __init__(self, service: Service, scribe: Scribe, sender: Sender, limits: bool) -> None:
        self._service, self._limits = service, limits
        self._tasks = Tasks()
        self._backlog = Backlog(service, self._tasks)
        self.painter = Painter(service, scribe, sender)
        pace = BotPace(service.clock, limits)
        self._depot = Depot(service, scribe, sender, self.painter, pace, self._backlog)
        self._routes: dict[Key, Route] = {}
        self._memories: LRUCache[Key, ChatMemory] = LRUCache(8000)
        service.journal.on_letter = self.deliver
        service.tables.watchers.append(self.redraw)
        metrics.BACKLOG.set_function(lambda: len(self._routes))

    async def start(self) -> None:
        for table in await self._service.tables.readable(await self._service.live.undrawn()):
            self.redraw(table)

    async def stop(self, grace: float) -> None:
        await self._tasks.stop(grace if self.busy else 0)

    @property
    def busy(self) -> bool:
        """Whether it is doing anything but wait for the clock."""
        return len(self._tasks) > sum(r.resting or r.in_line for r in self._routes.values())

    def deliver(self, number: int, letter: Letter) -> None:
        route = self._route(letter.to)
        if letter.asker is None:
            route.notices.append((number, letter))
            return
        most = REPLIES_EACH if self._limits and letter.asker != letter.to else REPLIES_UNPACED
        self._backlog.strike_off(*route.add_reply((number, letter), most))

    def redraw(self, table: Table) -> None:
        for chat, wanted in stages(table).items():
            shown = self.painter.known(table.id, chat)
            # A call on its way may be about to change what is shown.
            unsure = self._backlog.is_behind(table.id, chat)
            if unsure or shown is None or not shown.matches(wanted):
                self.look_at(table.id, chat)
        self._backlog.changed(table)

    def look_at(self, table_id: str, chat: Key) -> None:
        self._backlog.behind(table_id, chat)
        self._route(chat).tables.setdefault(table_id, "check")

    def refresh(self, table_id: str, chat: Key) -> None:
        """Draw again, for a reason that is not in the table: a language, an order, a tap."""
        self._backlog.behind(table_id, chat)
        self._route(chat).tables[table_id] = "redraw"

    def start_afresh(self, chat: Key) -> None:
        """The bot's rights in a chat have changed, or the chat has."""
        route = self._route(chat)
        route.muted_until = route.memory.no_photos_until = float("-inf")

    def discard(self, chat: Key, message_id: int) -> None:
        self._route(chat).litter.setdefault(message_id, "delete")

    def _route(self, chat: Key) -> Route:
        if (route := self._routes.get(chat)) is None:
            memory = self._memories.setdefault(chat, ChatMemory(self._limits))
            route = self._routes[chat] = Route(memory)
            self._tasks.start(self._serve(chat, route))
        route.resting = False
        route.changed.set()
        return route

    async def _serve(self, chat: Key, route: Route) -> None:
        try:
            await Round(self._depot, chat, route).run()
        finally:
            del self._routes[chat]
