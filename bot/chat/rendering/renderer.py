"""Fetches the views and the names that a screen needs, and has it drawn."""

import asyncio

from bot.chat import replies
from bot.chat.rendering.admin_pages import AdminPages
from bot.chat.rendering.audiences import Audiences
from bot.chat.rendering.history_pages import HistoryPages
from bot.owners import Announcement, ForOwner
from bot.screens.admin.announcements import announcement
from bot.screens.live import live_screen
from bot.screens.live.board import turn_by_turn
from bot.screens.pages import events as event_pages
from bot.screens.pages import help as help_pages
from bot.screens.pages import questions, scores
from bot.screens.pages.circles import circle_page, circles
from bot.screens.pages.nights import nights, nights_question
from bot.screens.pages.rules import rules_page
from bot.screens.pages.settings import settings
from bot.screens.screen import Screen, escape, within
from bot.screens.text.phrases import remark_text
from bot.service.service import Service
from bot.table import events, votes
from bot.table.nights import is_night
from bot.table.people import Circle, Group, Key, Person, Profile
from bot.table.state import Table
from bot.table.turn.offers import may_search_long
from bot.table.views import view_for


def _about_circle(circle: Key, screen: Screen) -> Screen:
    return screen._replace(
        keyboard=[[within(circle, key) for key in row] for row in screen.keyboard]
    )


class Renderer:
    def __init__(self, service: Service, audiences: Audiences) -> None:
        self._service, self._audiences = service, audiences
        self._history = HistoryPages(service, self._audiences)
        self.admin = AdminPages(service, audiences)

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
        screen = self._hushed(live_screen(view, order, audience), table)
        return _about_circle(table.home, screen) if table.circle and not table.match else screen

    def _hushed(self, screen: Screen, table: Table) -> Screen:
        """A fast clock runs at night too, and whoever is on it must hear their turn."""
        options = table.options
        hurried = table.playing and options.clock and not options.slow
        if screen.loud and not hurried and is_night(options, self._service.clock.date()):
            return screen._replace(loud=False)
        return screen

    async def letter(
        self, notice: events.Notice, chat: Profile, circle: Key | None = None
    ) -> Screen | None:
        """`circle` is where it was asked for, if that is not the chat itself."""
        service = self._service
        home = await service.circles.as_member(chat.key, circle) if circle else chat
        if isinstance(notice, events.AtTable):
            table = await service.tables.get(notice.table)
            screen = await self._about(table, notice, chat, home)
            screen = screen and self._hushed(screen, table)
            if table.circle and isinstance(notice, events.LobbyOpened | replies.ClockPanel):
                circle = table.home
        else:
            screen = await self._page(notice, chat, home)
        return _about_circle(circle, screen) if screen and circle else screen

    async def _page(self, notice: events.Notice, chat: Profile, home: Profile) -> Screen | None:
        service, audience = self._service, self._audiences.plain(chat)
        _ = audience.translator
        match notice:
            case replies.Said():
                said = (remark_text(remark, _) for remark in notice.remarks)
                return Screen(escape("\n".join(said)))
            case replies.Page():
                if notice.name == "privacy":
                    return help_pages.privacy(service.backups.kept, audience)
                return help_pages.page(
                    notice.name, audience, await service.owners.include(chat.key)
                )
            case ForOwner() if isinstance(chat, Person):
                return await self.admin.draw(notice, chat)
            case Announcement():
                return announcement(notice.text, _)
            case replies.RulesPage():
                return await self._rules(notice.page, chat)
            case replies.AskToForget():
                return help_pages.ask_to_forget(notice.person, audience)
            case events.AskAboutNights():
                audience = audience._replace(title=await service.profiles.title(home))
                return nights_question(home.options, audience)
            case replies.SettingsPage(page="nights") if isinstance(home, Group):
                audience = audience._replace(title=await service.profiles.title(home))
                return nights(home.options, service.clock.date(), audience)
            case replies.SettingsPage():
                table = await service.tables.current(home.key)
                audience = audience._replace(title=await service.profiles.title(home))
                table = None if table and table.practice and table.playing else table
                view = view_for(table, None) if table else None
                return settings(notice.page, home, view, audience)
            case replies.Top():
                return await self._history.top(notice, chat, home)
            case replies.Stats():
                return await self._history.stats(notice, chat, home)
            case replies.Matches():
                return await self._history.matches(notice, chat, home)
            case replies.Circles():
                own = reversed(await service.circles.of(chat.key))
                listed = [(circle.key, await service.profiles.title(circle)) for circle in own]
                return circles(listed, notice.period, audience)
            case replies.CirclePage() if isinstance(home, Circle):
                table, careers = (
                    await service.tables.current(home.key),
                    await service.history.careers_in(home.key),
                )
                audience = await self._audiences.among(chat, home.key, careers, home.members)
                view = view_for(table, chat.key) if table else None
                return circle_page(notice.page, notice.person, home, view, audience)
            case replies.WhichTable() | replies.WhichTableFor():
                tables = await service.tables.readable(list(notice.tables))
                places = {table.id: await self._audiences.place(chat, table) for table in tables}
                if isinstance(notice, replies.WhichTableFor):
                    return questions.which_for(notice.command, places, audience)
                return questions.which_table(notice.message, places, audience)
        return None

    async def _about(
        self, table: Table, notice: events.AtTable, chat: Profile, home: Profile
    ) -> Screen | None:
        # A notice stays in the chat, so it is drawn from what everyone may know.
        view = view_for(table, None)
        if isinstance(notice, events.HandScored):
            return await self._history.sheet(notice, table, chat)
        if isinstance(notice, replies.History):
            return await self._history.moves(notice, table, chat)
        if isinstance(notice, replies.Review):
            return await self._history.review(notice, table, chat)
        if isinstance(notice, replies.Steps):
            return await self._history.steps(notice, table, chat)
        if isinstance(notice, replies.Score):
            return await self._history.score(notice, table, chat, home)
        if isinstance(notice, replies.Export):
            return await self._history.export(table, chat)
        if isinstance(notice, events.BallotBox) and notice.about is None:
            notice = votes.box(table, notice.ballot)  # stored before boxes had their question
        named = [getattr(notice, field, 0) for field in ("who", "instead_of")]
        named += getattr(notice, "winners", ())
        audience = await self._audiences.at(chat, table, named)
        match notice:
            case replies.Chart():
                return scores.chart(view, audience)
            case replies.Invitation():
                return questions.invitation(notice.why, view, audience)
            case events.Queued():
                return questions.queued(notice.gave_way, view, audience)
            case events.SeatOffered():
                return questions.seat_offer(view, audience)
            case replies.SaidAt():
                return event_pages.said_at(view, notice.remark, audience)
            case replies.ClockPanel():
                home = await self._service.profiles.get(table.home) or home
                return settings("", home, view if table.playing else None, audience)
            case replies.KickWhom():
                return questions.kick_whom(view, audience)
            case events.BallotBox():
                return questions.ballot_box(notice, view, audience)
            case events.LobbyOpened():
                return event_pages.lobby_opened(view, table.invite, audience)
        assert isinstance(notice, event_pages.News), notice
        return event_pages.event(notice, view, audience)

    async def _rules(self, page: int, chat: Profile) -> Screen:
        tables, where = self._service.tables, ""
        if isinstance(chat, Person):
            # Of several, the table that is waiting for them; never one that they have left.
            own = [t for t in await tables.of(chat.key) if t.holds_seat(chat.key)]
            table = max(own, key=lambda t: (t.person_to_play == chat.key, t.playing), default=None)
            where = await self._audiences.place(chat, table) if table else ""
        else:
            table = await tables.current(chat.key)
        return rules_page(page, (table or chat).options.rules, where, self._audiences.plain(chat))
