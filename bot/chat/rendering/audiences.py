"""Fetches the names that a screen needs."""

from collections.abc import Iterable, Mapping

from bot.i18n.translator import translator_for
from bot.screens.audience import Audience
from bot.screens.links import circle_start
from bot.screens.wording.names import plain_place
from bot.service.service import Service
from bot.table.people import Circle, Group, Key, Person, Profile
from bot.table.state import Table
from bot.table.stats.careers import Career, arrivals, by_seniority
from bot.table.views import view_for


class Audiences:
    """Makes audiences. Each holds all of a home's players, so a name reads alike everywhere."""

    def __init__(self, service: Service, username: str, default_language: str) -> None:
        self._service, self._username, self._language = service, username, default_language

    def plain(self, chat: Profile) -> Audience:
        """The audience for a screen that names nobody."""
        translator = translator_for(chat.reads or self._language)
        private = isinstance(chat, Person)
        epoch, launch = self._service.time.epoch(), self._service.mini_app.launch
        return Audience(
            translator,
            self._username,
            private=private,
            pictures=chat.pictures,
            epoch=epoch,
            live_table=launch.url or "",
            main_app=launch.from_groups,
            reader=chat.key,
        )

    async def at(self, chat: Profile, table: Table, whom: Iterable[int] = ()) -> Audience:
        history = self._service.history
        if table.phase == "over":
            careers = await history.careers_in(table.home)
            return await self.among(chat, table.home, careers, (*arrivals(table), *whom))
        regulars = await history.regulars(table) if table.kind.ranked else ()
        people = (*regulars, *arrivals(table), *table.queue, *whom)
        return (await self._with(chat, table.home, people))._replace(invite=table.invite)

    async def by_id(self, chat: Profile, table_id: str) -> Audience:
        return await self.at(chat, await self._service.tables.get(table_id))

    async def place_by_id(self, chat: Profile, table_id: str) -> str:
        return await self.place(chat, await self._service.tables.get(table_id))

    async def among(
        self, chat: Profile, home: Key, careers: Mapping[Key, Career], whom: Iterable[int] = ()
    ) -> Audience:
        table = await self._service.tables.current(home)
        seated = arrivals(table) if table else ()
        return await self._with(chat, home, (*by_seniority(careers), *seated, *whom))

    async def place(self, chat: Profile, table: Table) -> str:
        return plain_place(view_for(table, None), await self._with(chat, table.home, ()))

    async def places(self, chat: Profile, table_ids: Iterable[str]) -> dict[str, str]:
        tables = await self._service.tables.readable(list(table_ids))
        return {table.id: await self.place(chat, table) for table in tables}

    async def _with(self, chat: Profile, home: Key, people: Iterable[int]) -> Audience:
        profiles = self._service.profiles
        regulars = tuple(dict.fromkeys(who for who in people if who > 0))
        title, start = await profiles.title(profile := await profiles.get(home)), ""
        if isinstance(profile, Circle) and chat.key in profile.members:
            start = circle_start(home, profile.invite)
        departed = profile.departed if isinstance(profile, Group) else ()
        names = await profiles.names(regulars)
        return self.plain(chat)._replace(
            title=title, names=names, regulars=regulars, departed=departed, circle_start=start
        )
