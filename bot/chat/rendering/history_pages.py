"""Fetches what the pages of scores, records and statistics show, and has them drawn."""

from bot.chat import replies
from bot.chat.rendering.audiences import Audiences
from bot.screens.pages import scores, standings
from bot.screens.screen import Screen, escape
from bot.screens.text.names import seat_names, tidy
from bot.service.service import Service
from bot.table.people import Person, Profile
from bot.table.state import Table
from bot.table.views import finished_view, view_for

MATCHES_A_PAGE = 8


class HistoryPages:
    def __init__(self, service: Service, audiences: Audiences) -> None:
        self._history, self._audiences = service.history, audiences

    async def score(self, notice: replies.Score, table: Table, chat: Profile) -> Screen:
        audience, footer = await self._audiences.at(chat, table), []
        if chat.key == table.home and not (table.playing or table.practice):
            footer = standings.leaders(await self._history.careers_in(chat.key), audience)
        others = await self._has_others(chat, table, recorded=False)
        return scores.score(view_for(table, None), notice.page, audience, footer, others=others)

    async def export(self, table: Table, chat: Profile) -> Screen:
        hands = [finished_view(hand) for hand in await self._history.hands(table.id)]
        audience = await self._audiences.at(chat, table)
        others = await self._has_others(chat, table, recorded=True)
        return scores.export(view_for(table, None), hands, audience, others=others)

    async def _has_others(self, chat: Profile, table: Table, recorded: bool) -> bool:
        first, more = await self._history.matches(chat, 1, recorded=recorded)
        return bool(more) or any(other.id != table.id for other in first)

    async def matches(self, notice: replies.Matches, chat: Profile) -> Screen:
        tables, earlier = await self._history.matches(
            chat, MATCHES_A_PAGE, notice.below, recorded=notice.purpose == "export"
        )
        audience = self._audiences.plain(chat)
        views = [
            (view_for(t, None), await self._audiences.place(chat, t) if audience.private else "")
            for t in tables
        ]
        return scores.matches(views, notice.purpose, notice.below, earlier, audience)

    async def top(self, notice: replies.Top, chat: Profile) -> Screen:
        careers = await self._history.careers_in(chat.key)
        audience = await self._audiences.among(chat, chat.key, careers)
        return standings.top(careers, notice.person, notice.page, audience)

    async def stats(self, notice: replies.Stats, chat: Profile) -> Screen:
        person, own = notice.person, await self._history.careers_of(notice.person)
        # A group sees only its own figures.
        homes = [h for h, c in own.items() if chat.key in (h, person) and (c.matches or c.hands)]
        homes.sort(key=lambda home: (-own[home].hands, home))
        shown = []
        for home in standings.page_of(homes, standings.GROUPS_A_PAGE, notice.page):
            audience = await self._audiences.among(chat, home, await self._history.careers_in(home))
            _ = audience.translator
            if not isinstance(chat, Person):
                title = seat_names([person], audience)[0]
            elif home == person:
                title = _("Practice")
            else:
                title = escape(tidy(audience.title, 32)) or _("Your group")
            shown.append((title, own[home], audience))
        return standings.stats(shown, notice.page, len(homes), self._audiences.plain(chat))
