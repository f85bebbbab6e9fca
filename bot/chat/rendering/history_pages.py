"""Fetches what the pages of scores, records and statistics show, and has them drawn."""

from bot.chat import replies
from bot.chat.rendering.audiences import Audiences
from bot.screens.coach.review import review_page
from bot.screens.coach.steps import step_page
from bot.screens.live.names import seat_names
from bot.screens.pages import scores, standings
from bot.screens.pages.history import history
from bot.screens.pages.sheet import sheet
from bot.screens.screen import Screen, escape
from bot.screens.text.names import tidy
from bot.service.service import Service
from bot.table.events import HandScored
from bot.table.people import Person, Profile
from bot.table.replays import states_of
from bot.table.state import Table
from bot.table.views import FinishedHandView, finished_view, steps_of, view_for

MATCHES_A_PAGE = 8


class HistoryPages:
    def __init__(self, service: Service, audiences: Audiences) -> None:
        self._history, self._audiences = service.history, audiences
        self._coach = service.coach

    async def sheet(self, notice: HandScored, table: Table, chat: Profile) -> Screen:
        hand, audience = (
            await self._finished(table, notice.hand),
            await self._audiences.at(chat, table),
        )
        return sheet(notice, view_for(table, None), hand, audience)

    async def moves(self, notice: replies.History, table: Table, chat: Profile) -> Screen:
        view, number = view_for(table, None), notice.hand
        hand = await self._finished(table, number) if number < table.hand_number else None
        return history(number, notice.page, view, hand, await self._audiences.at(chat, table))

    async def review(self, notice: replies.Review, table: Table, chat: Profile) -> Screen:
        review = await self._coach.review(table, notice.hand, chat.key)
        hand, audience = (
            await self._history.hand(table.id, notice.hand),
            await self._audiences.at(chat, table),
        )
        dealt, shown = (
            states_of(table, notice.hand, hand)[0].board,
            finished_view(table, notice.hand, hand),
        )
        return review_page(
            view_for(table, None), notice.hand, shown, review, dealt, notice.page, audience
        )

    async def steps(self, notice: replies.Steps, table: Table, chat: Profile) -> Screen:
        number, hand = notice.hand, await self._history.hand(table.id, notice.hand)
        shown, steps = finished_view(table, number, hand), steps_of(table, number, hand)
        audience, reviewed = await self._audiences.at(chat, table), chat.key in hand.credited
        return step_page(
            view_for(table, None), number, shown, steps, notice.turn, reviewed, audience
        )

    async def _finished(self, table: Table, number: int) -> FinishedHandView:
        return finished_view(table, number, await self._history.hand(table.id, number))

    async def score(
        self, notice: replies.Score, table: Table, chat: Profile, home: Profile
    ) -> Screen:
        audience, footer = await self._audiences.at(chat, table), []
        if home.key == table.home and not (table.playing or table.practice):
            footer = standings.leaders(await self._history.careers_in(home.key), audience)
        others = await self._has_others(home, table, recorded=False)
        return scores.score(view_for(table, None), notice.page, audience, footer, others=others)

    async def export(self, table: Table, chat: Profile) -> Screen:
        stored = enumerate(await self._history.hands(table.id), 1)
        hands = [finished_view(table, number, hand) for number, hand in stored]
        audience = await self._audiences.at(chat, table)
        others = await self._has_others(chat, table, recorded=True)
        return scores.export(view_for(table, None), hands, audience, others=others)

    async def _has_others(self, chat: Profile, table: Table, recorded: bool) -> bool:
        first, more = await self._history.matches(chat, 1, recorded=recorded)
        return bool(more) or any(other.id != table.id for other in first)

    async def matches(self, notice: replies.Matches, chat: Profile, home: Profile) -> Screen:
        tables, earlier = await self._history.matches(
            home, MATCHES_A_PAGE, notice.below, recorded=notice.purpose == "export"
        )
        audience = self._audiences.plain(chat)
        views = [
            (
                view_for(t, None),
                await self._audiences.place(chat, t) if isinstance(home, Person) else "",
            )
            for t in tables
        ]
        return scores.matches(views, notice.purpose, notice.below, earlier, audience)

    async def top(self, notice: replies.Top, chat: Profile, home: Profile) -> Screen:
        careers = await self._history.careers_in(home.key)
        audience, seasons = (
            await self._audiences.among(chat, home.key, careers),
            self._history.seasons,
        )
        asked = (notice.person, notice.page, seasons.this_month(home), audience)
        if notice.period:
            return standings.season_top(await seasons.season(home, notice.period), *asked)
        return standings.top(careers, *asked)

    async def stats(self, notice: replies.Stats, chat: Profile, asked_in: Profile) -> Screen:
        person, own = notice.person, await self._history.careers_of(notice.person)
        # A group sees only its own figures.
        homes = [
            h for h, c in own.items() if asked_in.key in (h, person) and (c.matches or c.hands)
        ]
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
