"""From a table, or a notice in the outbox, to the screen that one chat is sent."""

import asyncio
from collections.abc import Callable

from bot.chat.rendering import notices
from bot.chat.rendering.audiences import Audiences
from bot.chat.rendering.replies import Page, Reader, TablePage
from bot.owners import RuntimeStats
from bot.screens.chat.live import live_screen, page_opened
from bot.screens.chat.live.board import turn_by_turn
from bot.screens.chat.screen import Screen, about_circle
from bot.service.service import Service
from bot.table.events import AtTable, Notice
from bot.table.nights import is_night
from bot.table.people import Key, Person, Profile
from bot.table.state import Table
from bot.table.turn.offers import may_search_long
from bot.table.views import view_for


class Renderer:
    def __init__(
        self,
        service: Service,
        audiences: Audiences,
        runtime_stats: Callable[[], RuntimeStats] = RuntimeStats,
    ) -> None:
        self._service, self._audiences, self._runtime_stats = service, audiences, runtime_stats

    async def live(self, table: Table, chat: Profile, asked: bool = True) -> Screen:
        """`asked`: the chat wants the table as it is this moment, and not only turn by turn."""
        arrangements = self._service.arrangements
        order = await arrangements.order(table, chat) if isinstance(chat, Person) else "suit"
        audience = await self._audiences.at(chat, table)
        owed = self._service.deadlines.delays.so_far(table.id)
        audience = audience._replace(epoch=audience.epoch + owed)
        slow = table.person_to_play == chat.key and may_search_long(table)
        view = (
            await asyncio.to_thread(view_for, table, chat.key)
            if slow
            else view_for(table, chat.key)
        )
        view = view if asked or view.own_turn else turn_by_turn(view)
        screen = self._silent_at_night(live_screen(view, order, audience), table)
        return (
            about_circle(table.home, screen) if table.kind.chatless and not table.match else screen
        )

    def page_opened(self, chat: Profile) -> Screen:
        return page_opened(self._audiences.plain(chat))

    def _silent_at_night(self, screen: Screen, table: Table) -> Screen:
        """Mute a screen at night, unless a fast clock runs: its player must hear their turn."""
        options = table.options
        hurried = table.playing and options.clock and not options.slow
        if screen.loud and not hurried and is_night(options, self._service.clock.date()):
            return screen._replace(loud=False)
        return screen

    async def envelope(
        self, notice: Notice, chat: Profile, circle: Key | None = None
    ) -> Screen | None:
        """Draw a notice. `circle` is the circle that it is about, if not the chat itself."""
        service = self._service
        home = await service.circles.as_member(chat.key, circle) if circle else chat
        reader = Reader(service, self._audiences, self._runtime_stats, chat, home)
        if isinstance(notice, AtTable):
            table = await service.tables.get(notice.table)
            if isinstance(notice, TablePage):
                screen = await notice.draw(reader, table)
            else:
                screen = await notices.at_table(notice, table, reader)
            screen = screen and self._silent_at_night(screen, table)
        elif isinstance(notice, Page):
            screen = await notice.draw(reader)
        else:
            screen = await notices.from_service(notice, reader)
        return about_circle(circle, screen) if screen and circle else screen
