"""Fetches the views and the names that a screen needs, and has it drawn."""

import asyncio
from collections.abc import Iterable

from bot.chat import replies
from bot.i18n.translator import translator_for
from bot.rhum.rules import Rules
from bot.screens.live import live_screen
from bot.screens.pages import events as event_pages
from bot.screens.pages import help as help_pages
from bot.screens.pages import questions, scores, standings
from bot.screens.pages.settings import settings
from bot.screens.screen import Audience, Screen, escape
from bot.screens.text.names import plain_place, seat_names, tidy
from bot.screens.text.phrases import remark_text
from bot.service.service import Service
from bot.table import events
from bot.table.people import Key, Person, Profile
from bot.table.state import Table
from bot.table.turn.offers import may_search_long
from bot.table.views import finished_view, view_for

MATCHES_A_PAGE = 8
GROUPS_IN_STATS = 5


class Renderer:
    def __init__(self, service: Service, username: str, default_language: str) -> None:
        self._service, self._username, self._language = service, username, default_language

    async def audience(
        self, chat: Profile, table: Table | None = None, whom: Iterable[int] = ()
    ) -> Audience:
        profiles = self._service.profiles
        home = table and await profiles.get(table.home)
        return Audience(
            translator_for(chat.reads or self._language),
            self._username,
            home.name if home else "",
            await profiles.names((*(table.who if table else ()), *whom)),
            isinstance(chat, Person),
            chat.pictures,
        )

    async def live(self, table: Table, chat: Profile) -> Screen:
        order = chat.order if isinstance(chat, Person) else "suit"
        audience = await self.audience(chat, table)
        if table.person_to_play == chat.key and may_search_long(table):
            return live_screen(await asyncio.to_thread(view_for, table, chat.key), order, audience)
        return live_screen(view_for(table, chat.key), order, audience)

    async def letter(self, notice: events.Notice, chat: Profile) -> Screen | None:
        service = self._service
        if isinstance(notice, events.AtTable):
            return await self._about(await service.tables.get(notice.table), notice, chat)
        audience = await self.audience(chat)
        _ = audience.translator
        match notice:
            case replies.Said():
                said = (remark_text(remark, _) for remark in notice.remarks)
                return Screen(escape("\n".join(said)))
            case replies.Page():
                return help_pages.page(notice.name, audience)
            case replies.RulesPage():
                return help_pages.rules_page(notice.page, await self._rules_for(chat), audience)
            case replies.AskToForget():
                return help_pages.ask_to_forget(notice.person, audience)
            case replies.SettingsPage():
                table = await service.tables.current(chat.key)
                table = None if table and table.practice and table.playing else table
                view = view_for(table, None) if table else None
                return settings(notice.page, chat, view, audience)
            case replies.Top():
                careers = await service.history.careers_in(chat.key)
                return standings.top(careers, await self.audience(chat, whom=careers))
            case replies.Stats():
                return await self._stats(notice.person, chat)
            case replies.Matches():
                return await self._matches(notice, chat, audience)
            case replies.WhichTable():
                tables = await service.tables.readable(list(notice.tables))
                places = {table.id: await self._place(table, chat) for table in tables}
                return questions.which_table(notice.message, places, audience)
        return None

    async def _about(self, table: Table, notice: events.AtTable, chat: Profile) -> Screen | None:
        # A notice stays in the chat, so it is drawn from what everyone may know.
        history, view = self._service.history, view_for(table, None)
        if isinstance(notice, events.HandScored):
            hand = finished_view(await history.hand(table.id, notice.hand))
            return scores.sheet(notice, view, hand, await self.audience(chat, table, hand.who))
        careers = {}
        if isinstance(notice, replies.Score) and chat.key == table.home and not table.playing:
            careers = {} if table.practice else await history.careers_in(chat.key)
        named = (getattr(notice, field, 0) for field in ("who", "instead_of"))
        audience = await self.audience(chat, table, (*named, *careers))
        match notice:
            case replies.Score():
                footer = standings.top_lines(careers, audience, most=8)
                return scores.score(view, notice.page, audience, footer)
            case replies.Chart():
                return scores.chart(view, audience)
            case replies.Export():
                hands = [finished_view(hand) for hand in await history.hands(table.id)]
                return scores.export(view, hands, audience)
            case replies.Invitation():
                return questions.invitation(notice.why, view, audience)
            case replies.KickWhom():
                return questions.kick_whom(view, audience)
            case events.BallotBox():
                return questions.ballot_box(notice.ballot, view, audience)
            case events.LobbyOpened():
                return event_pages.lobby_opened(view, table.invite, audience)
        return event_pages.event(notice, view, audience)

    async def _place(self, table: Table, chat: Profile) -> str:
        return plain_place(view_for(table, None), await self.audience(chat, table))

    async def _rules_for(self, chat: Profile) -> Rules:
        tables = self._service.tables
        if isinstance(chat, Person):
            table = next(iter(await tables.of(chat.key, limit=1)), None)
        else:
            table = await tables.current(chat.key)
        return (table or chat).options.rules

    async def _stats(self, person: Key, chat: Profile) -> Screen:
        careers = await self._service.history.careers_of(person)
        # A group sees only its own figures.
        homes = [home for home in careers if chat.key in (home, person)]
        homes = sorted(homes, key=lambda home: -careers[home].hands)[:GROUPS_IN_STATS]
        met = [key for home in homes for key in (*careers[home].partners, *careers[home].opponents)]
        audience = await self.audience(chat, whom=(person, *homes, *met))
        _ = audience.translator

        def title(home: Key) -> str:
            if not audience.private:
                return seat_names([person], audience)[0]
            return _("Practice") if home == person else escape(tidy(audience.names.get(home, "")))

        return standings.stats([(title(home), careers[home]) for home in homes], audience)

    async def _matches(self, notice: replies.Matches, chat: Profile, audience: Audience) -> Screen:
        tables = await matches_of(self._service, chat, notice.purpose == "score", notice.below)
        views = [
            (view_for(table, None), await self._place(table, chat) if audience.private else "")
            for table in tables
        ]
        earlier = not audience.private and len(tables) >= MATCHES_A_PAGE
        return scores.matches(views, notice.purpose, earlier, audience)


async def matches_of(
    service: Service, chat: Profile, just_begun: bool, below: int | None = None
) -> list[Table]:
    """A chat's matches, the latest first. `just_begun` includes those with no finished hand."""
    if isinstance(chat, Person):
        tables = await service.tables.of(chat.key, limit=MATCHES_A_PAGE)
        tables += await service.tables.of(chat.key, playing=False, limit=MATCHES_A_PAGE)
    else:
        tables = await service.tables.played_in(chat.key, MATCHES_A_PAGE, below)
        current = None if below else await service.tables.current(chat.key)
        if current and all(table.id != current.id for table in tables):
            tables.insert(0, current)
    return [
        table
        for table in tables
        if table.match
        and not table.lesson
        and (table.match.hands or (just_begun and table.playing))
    ]
